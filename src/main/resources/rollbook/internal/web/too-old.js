// In the oldest JavaScript, so that it runs where the page's own cannot.
window.addEventListener('load', function () {
  if (!document.documentElement.hasAttribute('data-started')) {
    document.getElementById('too-old').removeAttribute('hidden');
  }
});

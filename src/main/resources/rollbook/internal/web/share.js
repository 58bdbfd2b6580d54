// The dialog that gives the link.
import { byId } from './dom.js';
import { toFragment } from './link.js';

export async function share(request) {
  const [link, copy, dialog] = ['link', 'copy', 'share-dialog'].map(byId);
  link.value = `${location.origin}/${await toFragment(request)}`;
  copy.textContent = 'Copy';
  copy.onclick = () => {
    link.select();
    // The newer clipboard interface is missing on a page that another computer serves.
    copy.textContent = document.execCommand('copy') ? 'Copied' : 'Press Ctrl-C to copy';
  };
  byId('share-close').onclick = () => dialog.close();
  dialog.showModal();
  link.select();
}

// The dialogs that give a link, and take one.
import { standsAlone } from './compute.js';
import { element, showDialog } from './dom.js';
import { toFragment } from './link.js';

const WHERE = location.protocol === 'file:'
  ? 'Whoever has rollbook.html can paste it under Open.'
  : `It opens wherever ${standsAlone ? 'this page can be reached' : 'a playground runs at this address'}, or pasted under Open.`;

export async function share(settings) {
  const link = element('input', { id: 'link', readonly: '', 'aria-label': 'Link' });
  // The path of a file may hold its owner's name, and leads nowhere on another computer.
  link.value = (location.protocol === 'file:' ? 'rollbook.html' : location.origin + location.pathname) + await toFragment(settings);
  const copy = element('button', { class: 'primary' }, 'Copy');
  copy.onclick = () => {
    link.select();
    // The newer clipboard interface is missing on a page that another computer serves.
    copy.textContent = document.execCommand('copy') ? 'Copied' : 'Press Ctrl-C to copy';
  };
  showDialog('A link to these rules',
    [element('p', {}, `The link itself holds the rules, the inputs and the seed, and no class list. ${WHERE}`), link], copy);
  link.select();
}

export function askForLink(openFragment) {
  const link = element('input', { id: 'link', 'aria-label': 'Link', autocomplete: 'off' });
  const open = () => {
    dialog.close();
    openFragment(link.value.replace(/\s/g, '').replace(/^[^#]*/, ''));
  };
  link.addEventListener('keydown', (event) => {
    if (event.key === 'Enter') {
      event.preventDefault();
      open();
    }
  });
  const dialog = showDialog('Open a link', [element('p', {}, 'Paste a link that was made with Share.'), link],
    element('button', { class: 'primary', onclick: open }, 'Open'));
}

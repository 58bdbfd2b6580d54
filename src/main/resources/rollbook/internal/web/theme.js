// Light or dark: as the system is, until the button says otherwise.
import { byId } from './dom.js';
import { recall, remember } from './storage.js';

const KEY = 'rollbook.theme';
const system = matchMedia('(prefers-color-scheme: dark)');

function apply(dark) {
  document.documentElement.dataset.theme = dark ? 'dark' : 'light';
  byId('theme').setAttribute('aria-pressed', dark);
}

export function startTheme() {
  const follow = () => apply(recall('localStorage', KEY) ?? system.matches);
  system.onchange = follow;
  byId('theme').onclick = () => {
    const dark = document.documentElement.dataset.theme !== 'dark';
    remember('localStorage', KEY, dark === system.matches ? null : dark);
    apply(dark);
  };
  follow();
}

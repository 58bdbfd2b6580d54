// The rules, said back.
import { byId, element, fill } from './dom.js';

// Below the editor of a narrow window, it would push the results out of sight.
byId('read-back').open = matchMedia('(min-width: 52rem)').matches;

export function doubtReadBack() {
  byId('read-back').classList.add('stale');
}

export function showReadBack({ sound, readBack }) {
  byId('read-back').classList.remove('stale');
  const sentences = sound ? readBack : [{ depth: 0, text: 'They will be said back once they have no error.' }];
  fill(byId('read-back').querySelector('ul'),
    sentences.map(({ depth, text }) => element('li', { '--depth': Math.min(depth, 10) }, text)));
}

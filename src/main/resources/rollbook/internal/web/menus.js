// The Open and Download menus.
import { byId, element, fill } from './dom.js';
import { drafts, forget } from './drafts.js';

const entry = (name, detail, onclick) => element('button', { onclick }, name, element('small', {}, detail));

export function listGames(games, open) {
  fill(byId('games'), element('h2', {}, 'Shipped games'),
    games.map((game) => entry(game.name, game.description, () => open(game))));
}

/** `current` gives the id of the draft that is open. */
export function startMenus(open, current) {
  byId('open-menu').querySelector('summary').addEventListener('click', () => listDrafts(open, current()));
  for (const menu of document.querySelectorAll('.menu')) {
    const close = () => {
      menu.open = false;
      menu.querySelector('summary').focus();
    };
    menu.onkeydown = (event) => event.key === 'Escape' && close();
    menu.onclick = (event) => event.target.closest('button') && close();
    for (const type of ['pointerdown', 'focusin']) {
      document.addEventListener(type, (event) => {
        menu.open &&= menu.contains(event.target);
      });
    }
  }
}

function listDrafts(open, current) {
  const others = drafts().filter(({ id, rules }) => id !== current && rules.trim());
  fill(byId('drafts'), others.length > 0 && element('h2', {}, 'Your drafts'), others.map((draft) => {
    const name = draft.title || draft.rules.trim().split('\n')[0].slice(0, 60);
    const when = new Date(draft.time).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
    const onclick = () => confirm(`Forget “${name}”? This cannot be undone.`) && forget(draft.id);
    return element('div', { class: 'draft' },
      entry(name, when, () => open(draft)),
      element('button', { class: 'forget', 'aria-label': `Forget ${name}`, onclick }, 'Forget'));
  }));
}

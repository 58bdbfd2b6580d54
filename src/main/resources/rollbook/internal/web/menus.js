// The Open and Download menus.
import { byId, element, fill } from './dom.js';
import { bringBack, draftsAndForgotten, forget, isForgotten } from './drafts.js';

const PREVIEW_LINES = 2;

const entry = (name, onclick, ...details) => element('button', { onclick }, name, details);

/** Fills one of the Open menu's sections with things to open. */
export function listChoices(id, heading, choices, open) {
  fill(byId(id), choices.length > 0 && element('h2', {}, heading),
    choices.map((choice) => entry(choice.name, () => open(choice), element('small', {}, choice.description))));
}

/** `current` gives the id of the draft that is open. */
export function startMenus(open, current) {
  byId('open-menu').querySelector('summary').addEventListener('click', () => listDrafts(open, current()));
  for (const menu of document.querySelectorAll('.menu')) {
    const close = () => {
      menu.querySelector('div').scrollTop = 0;
      menu.open = false;
    };
    const leave = () => {
      close();
      menu.querySelector('summary').focus();
    };
    menu.addEventListener('toggle', () => menu.querySelector('div').scrollTo(0, 0));
    menu.addEventListener('keydown', ({ key }) => key === 'Escape' && leave());
    menu.addEventListener('click', ({ target }) => target.closest('button:not(.forget)') && leave());
    for (const type of ['pointerdown', 'focusin']) {
      document.addEventListener(type, ({ target }) => menu.open && !menu.contains(target) && close());
    }
  }
}

const statements = ({ rules }) => rules.split('\n').map((line) => line.trim()).filter((line) => line && !line.startsWith('#'));

const titleOf = (draft) => draft.title || draft.name || (statements(draft)[0] ?? 'Only comments').slice(0, 60);

function listDrafts(open, current) {
  const all = draftsAndForgotten().filter(({ rules }) => rules.trim());
  const others = all.filter(({ id }) => id !== current);
  fill(byId('drafts'), others.length > 0 && element('h2', {}, 'Your drafts'), others.map((draft) =>
    draftRow(draft, all.filter((one) => titleOf(one) === titleOf(draft)), open)));
}

/** Namesakes are numbered in the order of their making, and each shows the lines that set it apart. */
function draftRow(draft, namesakes, open) {
  const number = namesakes.filter(({ id }) => id <= draft.id).length;
  const name = titleOf(draft) + (number > 1 ? ` (${number})` : '');
  const elsewhere = new Set(namesakes.filter(({ id }) => id !== draft.id).flatMap(statements));
  const lines = statements(draft).filter((line) => !draft.title || !line.endsWith(`"${draft.title}"`));
  const own = lines.filter((line) => !elsewhere.has(line));
  const opener = entry(name, () => open(draft),
    element('small', {}, new Date(draft.time).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })),
    (own.length > 0 ? own : lines).slice(0, PREVIEW_LINES).map((line) => element('small', { class: 'preview' }, line)));
  const toggle = element('button', { class: 'forget' });
  const reflect = () => {
    opener.disabled = isForgotten(draft.id);
    toggle.textContent = opener.disabled ? 'Undo' : 'Forget';
    toggle.setAttribute('aria-label', `${opener.disabled ? 'Undo forgetting' : 'Forget'} ${name}`);
  };
  toggle.onclick = () => {
    (isForgotten(draft.id) ? bringBack : forget)(draft);
    reflect();
  };
  reflect();
  return element('div', { class: 'draft' }, opener, toggle);
}

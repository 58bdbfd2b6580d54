// Keeps whatever was typed. Each text is a draft of its own, so that opening another destroys nothing.
import { notify } from './dom.js';
import { keysIn, recall, remember } from './storage.js';

const PREFIX = 'rollbook.draft.';
const TAB = 'rollbook.tab';

/** The drafts that the browser would not store. */
const unstored = new Map();

export const freshSeed = () => String(Math.floor(Math.random() * 1e9));

/**
 * What is being worked on, from a draft, a link, a game or a file. It becomes a draft, and gets an
 * id, when its rules first differ from `kept`.
 */
export function workFrom({ id = null, name = 'rules', title = '', rules, inputs = {}, seed = freshSeed(), mode = 'both' }) {
  return { id, name, title, rules, kept: rules, inputs: new Map(Object.entries(inputs)), seed, mode };
}

const draft = (id) => unstored.get(id) ?? recall('localStorage', PREFIX + id);

/** The newest first. */
export function drafts() {
  const stored = keysIn('localStorage').filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  return [...new Set([...stored, ...unstored.keys()])].map(draft)
    .filter((one) => typeof one?.rules === 'string')
    .sort((a, b) => b.time - a.time);
}

export function save(work) {
  const edited = work.rules !== work.kept;
  // A draft that another tab has changed or forgotten is no longer this tab's to write.
  if (work.id !== null && draft(work.id)?.rules !== work.kept) {
    work.id = null;
    work.orphaned = true;
  }
  if (work.id === null && (edited || work.orphaned)) {
    work.id = `${Date.now()}-${freshSeed()}`;
    work.orphaned = false;
  }
  work.kept = work.rules;
  const { id, name, title, rules, seed, mode } = work;
  const record = { id, name, title, rules, inputs: Object.fromEntries(work.inputs), seed, mode, time: Date.now() };
  remember('sessionStorage', TAB, record);
  if (id === null) {
    return;
  }
  if (remember('localStorage', PREFIX + id, record)) {
    unstored.delete(id);
  } else {
    unstored.set(id, record);
    notify('This browser will not store your rules. Download them before you close the page.');
  }
}

export function forget(id) {
  unstored.delete(id);
  remember('localStorage', PREFIX + id, null);
}

/** What this tab showed before it was reloaded; null in a new tab. */
export const lastInTab = () => recall('sessionStorage', TAB);

window.addEventListener('beforeunload', (event) => {
  if (unstored.size > 0) {
    event.preventDefault();
  }
});

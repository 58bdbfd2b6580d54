// Keeps whatever was typed. Each text is a draft of its own, so that opening another destroys nothing.
import { notify, withdraw } from './notices.js';
import { keysIn, recall, remember } from './storage.js';

const PREFIX = 'rollbook.draft.';
const TAB = 'rollbook.tab';

/** The drafts that the browser would not store. */
const unstored = new Map();

/** Those that can still be brought back, until the page is closed. */
const forgotten = new Map();

export const freshSeed = () => String(Math.floor(Math.random() * 1e9));

/** What was written, as against how it is being looked at. */
const writing = ({ rules, plans = {} }) => JSON.stringify([rules, plans]);

/**
 * What is being worked on, from a draft, a link, a game or a file. It becomes a draft, and gets an
 * id, when something is first written in it. `plans` holds the variants and the homework.
 */
export function workFrom({ id = null, name = '', title = '', rules, plans = {}, inputs = {}, seed = freshSeed(), mode = 'both', tab = 'odds' }) {
  const work = { id, name, title, rules, plans: structuredClone(plans), inputs: new Map(Object.entries(inputs)), seed, mode, tab };
  return { ...work, kept: writing(work) };
}

const draft = (id) => unstored.get(id) ?? recall('localStorage', PREFIX + id);

const newestFirst = (list) => list.filter((one) => typeof one?.rules === 'string').sort((a, b) => b.time - a.time);

export function drafts() {
  const stored = keysIn('localStorage').filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  return newestFirst([...new Set([...stored, ...unstored.keys()])].map(draft));
}

export const draftsAndForgotten = () => newestFirst([...drafts(), ...forgotten.values()]);

export const isForgotten = (id) => forgotten.has(id);

/** Whether a draft will outlast the page. */
export const isStored = (id) => !unstored.has(id);

/** Only writing makes a draft, or makes it the newest: a reload or a moved slider does neither. */
export function save(work) {
  const edited = writing(work) !== work.kept;
  const before = work.id === null ? null : draft(work.id);
  // A draft that another tab has changed or forgotten is no longer this tab's to write.
  if (!before || writing(before) !== work.kept) {
    work.id = edited ? `${Date.now()}-${freshSeed()}` : null;
  }
  work.kept = writing(work);
  const { id, name, title, rules, plans, seed, mode, tab } = work;
  const time = edited || !before ? Date.now() : before.time;
  const record = structuredClone({ id, name, title, rules, plans, inputs: Object.fromEntries(work.inputs), seed, mode, tab, time });
  // An older text left here would come back on a reload, as if it were the last.
  if (!remember('sessionStorage', TAB, record)) {
    remember('sessionStorage', TAB, null);
  }
  if (id !== null) {
    store(record);
  }
}

function store(record) {
  unstored.set(record.id, record);
  retry();
}

/** Forgetting one draft may make room for another. */
function retry() {
  for (const [id, record] of unstored) {
    if (remember('localStorage', PREFIX + id, record)) {
      unstored.delete(id);
    }
  }
  if (unstored.size > 0) {
    notify('storage', 'This browser will not store what you typed. Download it before you close the page.');
  } else {
    withdraw('storage');
  }
}

export function forget(record) {
  forgotten.set(record.id, record);
  unstored.delete(record.id);
  remember('localStorage', PREFIX + record.id, null);
  retry();
}

export function bringBack(record) {
  forgotten.delete(record.id);
  store(record);
}

/** What this tab showed before it was reloaded; null in a new tab. */
export const lastInTab = () => recall('sessionStorage', TAB);

window.addEventListener('beforeunload', (event) => {
  if (unstored.size > 0) {
    event.preventDefault();
  }
});

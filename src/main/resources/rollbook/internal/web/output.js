// The document that answers the open tab, and whether it is that of the rules as they stand.
import { drawDocument } from './document.js';
import { byId, element, enable, fill } from './dom.js';
import { download, fromBase64 } from './files.js';
import { button } from './form.js';
import { preview } from './printing.js';

let shown = null;

/** The view on screen, if it is whole and current. */
export const currentView = () => shown;

function mark(state, message, view = null) {
  const results = byId('results');
  const busy = state === 'working' || state === 'growing';
  shown = view;
  results.dataset.state = state;
  results.setAttribute('aria-busy', busy);
  results.inert = state === 'failed';
  byId('status').textContent = message;
  byId('status').className = state === 'failed' ? 'error' : '';
  if (!busy && document.activeElement === byId('stop')) {
    byId('panel').focus();
  }
  byId('stop').hidden = !busy;
  enable('[data-format], .handouts button', view !== null);
}

export const clearOutput = () => fill(byId('results'));

export const markWorking = () => mark('working', 'Working…');

const stale = (why) => (byId('results').hasChildNodes() ? `${why}: the figures below are from before your change.` : '');

export const markFailed = () => mark('failed', stale('Out of date'));

export function markGrowing({ view }) {
  fill(byId('results'), drawDocument(view));
  mark('growing', 'Working… These are the figures so far.');
}

export function markStopped() {
  if (byId('results').dataset.state === 'growing') {
    mark('partial', 'Partial: you stopped the run, so these are only the figures so far.');
  } else {
    mark('failed', stale('Stopped') || 'Stopped.');
  }
}

export function showHint(hint) {
  clearOutput();
  mark('hint', hint);
}

export function showOutput({ view, partial, files = [] }) {
  fill(byId('results'), files.length > 0 && element('div', { class: 'tools handouts' }, files.map(handout)), drawDocument(view));
  mark(partial ? 'partial' : 'current', partial ?? '', partial ? null : view);
}

function handout({ label, name, bytes }) {
  return name.endsWith('.html')
    ? button(label, () => preview(label, name, new TextDecoder().decode(fromBase64(bytes))), { class: 'primary' })
    : button(label, () => download(name, fromBase64(bytes)));
}

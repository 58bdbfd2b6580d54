// The results, and whether they are those of the rules as they stand.
import { drawDocument } from './document.js';
import { byId, element, fill } from './dom.js';

function mark(state, message) {
  const results = byId('results');
  results.dataset.state = state;
  results.setAttribute('aria-busy', state === 'working');
  results.inert = state === 'failed';
  byId('status').textContent = message;
  byId('status').className = state === 'failed' ? 'error' : '';
}

export const clearResults = () => fill(byId('results'));

export const markWorking = () => mark('working', 'Working…');

export const markFailed = () =>
  mark('failed', byId('results').hasChildNodes() ? 'Out of date: the figures below are from before your change.' : '');

export function showResults({ view, partial }) {
  fill(byId('results'), partial && element('p', { class: 'note partial' }, partial), drawDocument(view));
  mark('current', '');
}

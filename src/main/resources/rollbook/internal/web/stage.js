// The panel that shows one roll or a converging run, until anything changes.
import { ask } from './compute.js';
import { byId, element, fill } from './dom.js';
import { Failure } from './failure.js';
import { describe } from './problems.js';

let showing = new AbortController();

export function closeStage() {
  showing.abort();
  byId('stage').close();
  fill(byId('stage'));
}

/**
 * Asks, and shows `draw(answer, signal)`; the signal aborts when the panel closes. The panel takes
 * the whole window, as a projector needs, or else stands under its button, which keeps the focus.
 */
export async function stage(title, route, request, draw, whole = false) {
  const panel = byId('stage');
  if (whole) {
    closeStage();
  }
  showing.abort();
  showing = new AbortController();
  const { signal } = showing;
  const opener = document.activeElement;
  const leave = () => {
    closeStage();
    opener.focus();
  };
  if (!panel.open) {
    fill(panel,
      element('div', { class: 'heading' }, element('h3', {}, title), element('button', { onclick: leave }, 'Close')),
      element('div', { class: 'scene' }, element('p', { class: 'conditions' }, 'Working…')));
    panel.oncancel = leave;
    panel.classList.toggle('whole', whole);
    if (whole) {
      panel.showModal();
    } else {
      panel.open = true;
    }
  }
  const show = (content) => {
    fill(panel.querySelector('.scene'), content);
    panel.scrollIntoView({ block: 'nearest' });
  };
  try {
    show(draw(await ask(route, request, signal), signal));
  } catch (error) {
    if (error instanceof Failure) {
      show(error.problems.map((problem) => describe(problem)));
    } else if (!signal.aborted) {
      throw error;
    }
  }
}

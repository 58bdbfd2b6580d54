// The panel above the results, which shows one roll or a converging run until anything changes.
import { byId, element, fill } from './dom.js';
import { describe } from './problems.js';
import { Failure, ask } from './server.js';

let showing = new AbortController();

export function closeStage() {
  showing.abort();
  byId('stage').hidden = true;
  fill(byId('stage'));
}

/** Asks the server and shows `draw(answer, signal)`; the signal aborts when the panel closes. */
export async function stage(title, route, request, draw) {
  showing.abort();
  showing = new AbortController();
  const { signal } = showing;
  const opener = document.activeElement;
  const onclick = () => {
    closeStage();
    opener.focus();
  };
  const panel = byId('stage');
  const show = (content) => {
    if (!signal.aborted) {
      panel.hidden = false;
      fill(panel, element('div', { class: 'heading' }, element('h3', {}, title), element('button', { onclick }, 'Close')), content);
    }
  };
  if (panel.hidden || panel.dataset.route !== route) {
    show(element('p', { class: 'conditions' }, 'Working…'));
  }
  panel.dataset.route = route;
  try {
    show(draw(await ask(route, request, signal), signal));
  } catch (error) {
    if (!(error instanceof Failure)) {
      throw error;
    }
    show(error.problems.map((problem) => describe(problem)));
  }
}

// Banners above the page. Each has a topic, so that whoever raised it can take it down when it is no longer true.
import { byId, element, worded } from './dom.js';

const shown = new Map();

export function withdraw(...topics) {
  for (const topic of topics) {
    shown.get(topic)?.remove();
    shown.delete(topic);
  }
}

export function notify(topic, message) {
  if (shown.get(topic)?.dataset.message === message) {
    return;
  }
  withdraw(topic);
  const banner = element('div', { 'data-message': message },
    element('p', {}, worded(message)),
    element('button', { onclick: () => banner.remove() }, 'Close'));
  shown.set(topic, banner);
  byId('notice').append(banner);
}

/** Wraps an action whose errors are worded for the reader; they show until the next action or edit. */
export const telling = (action) => async (...given) => {
  withdraw('action');
  try {
    await action(...given);
  } catch (error) {
    notify('action', error.message);
  }
};

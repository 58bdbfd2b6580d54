// Builds elements. A string is only ever added as a text node.

export const byId = (id) => document.getElementById(id);

/** Keys that start with "on" are listeners, those with "--" are CSS variables, the rest attributes. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) {
      made.addEventListener(name.slice(2), value);
    } else if (name.startsWith('--')) {
      made.style.setProperty(name, value);
    } else {
      made.setAttribute(name, value);
    }
  }
  fill(made, children);
  return made;
}

/** Replaces an element's children; nested lists are flattened, and what is false or empty is left out. */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity).filter(Boolean));
}

/** A message, in which backquotes stand around code. */
export function worded(message) {
  return message.split(/`([^`]*)`/).map((part, at) => (at % 2 ? element('code', {}, part) : part));
}

export function enable(selector, enabled) {
  document.querySelectorAll(selector).forEach((control) => {
    control.disabled = !enabled;
  });
}

/** A dialog that lasts until it is closed. */
export function showDialog(title, content, buttons = []) {
  const dialog = element('dialog', { 'aria-label': title, onclose: () => dialog.remove() },
    element('h2', {}, title),
    content,
    element('div', { class: 'tools' }, buttons, element('button', { onclick: () => dialog.close() }, 'Close')));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

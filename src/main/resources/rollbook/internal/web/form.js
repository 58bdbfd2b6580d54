// Controls that write straight into an object.
import { element } from './dom.js';

export const labelled = (label, control, help) =>
  element('label', { class: 'field' }, element('span', {}, label), control, help && element('small', {}, help));

/** A box for `holder[key]`; with `rows` among its attributes, one of several lines. */
export function box(holder, key, changed, attributes = {}) {
  const control = element(attributes.rows ? 'textarea' : 'input', { autocomplete: 'off', spellcheck: false, ...attributes });
  control.value = holder[key] ?? '';
  control.addEventListener('input', () => {
    holder[key] = control.value;
    changed();
  });
  return control;
}

/** `options` are pairs of a value and its words. A value that is none of them is offered too. */
export function choice(holder, key, options, changed, attributes = {}) {
  const value = holder[key] ?? '';
  const all = options.some(([one]) => one === value) ? options : [...options, [value, value]];
  const control = element('select', attributes, all.map(([one, words]) => element('option', { value: one }, words)));
  control.value = value;
  control.addEventListener('change', () => {
    holder[key] = control.value;
    changed();
  });
  return control;
}

export const button = (words, onclick, attributes = {}) => element('button', { type: 'button', onclick, ...attributes }, words);

/** A button that chooses a file, on which one may also be dropped. */
export function fileButton(words, accept, take, attributes = {}) {
  const picker = element('input', { type: 'file', accept, hidden: '', onchange: () => picker.files[0] && take(picker.files[0]) });
  return element('div', {
    class: 'drop',
    ondragover: (event) => event.preventDefault(),
    ondrop: (event) => {
      event.preventDefault();
      event.stopPropagation();
      if (event.dataTransfer.files.length > 0) {
        take(event.dataTransfer.files[0]);
      }
    },
  }, button(words, () => picker.click(), attributes), element('small', {}, 'or drop it here'), picker);
}

/** Keys of an opened file for which the form has no control. They stay until they are taken out. */
export function otherKeys(others, reshaped, focus) {
  return Object.keys(others).length > 0 && element('div', { class: 'tools' },
    element('span', { class: 'conditions' }, 'Also from the file:'),
    Object.keys(others).map((key) => button(`${key} ✕`, () => {
      delete others[key];
      reshaped(focus);
    }, { 'aria-label': `Take out ${key}` })));
}

/** The fields that have something in them. */
export const filled = (fields) => Object.fromEntries(Object.entries(fields).filter(([, value]) =>
  (typeof value === 'string' ? value.trim() : Object.keys(value ?? {}).length > 0)));

/** YAML takes a value on its own for a list of one, and nothing for a list of none. */
export const listOf = (value) => [value ?? []].flat().filter((item) => item !== '');

export const lowerKeys = (map) => Object.fromEntries(Object.entries(map).map(([key, value]) => [key.toLowerCase(), value]));

/** The values of an input, between a box's "2, 3, 5" or "1..30" and YAML's list. */
export const valuesText = (value) => listOf(value).join(', ');

export function valuesList(text) {
  const parts = text.split(',').map((part) => part.trim());
  return parts.length > 1 ? parts : text.trim();
}

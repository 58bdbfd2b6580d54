// A slider, a box and a sweep button for each input. Values stay text, which the server reads.
import { byId, element, fill } from './dom.js';

const ONE_NUMBER = /^\s*-?\d+\s*$/;

/**
 * Shows the controls. `values` holds those that differ from the rules' own; the controls change it
 * and then call `onChange`.
 */
export function showInputs(inputs, values, onChange) {
  fill(byId('inputs'), inputs.map((input, at) => controls(input, `input-${at}`, values, onChange)));
}

/** The values that still hold: not those of an input that is gone, or whose own value was edited. */
export function surviving(values, inputs, earlier) {
  const edited = ({ name, standard }) => earlier.some((old) => old.name === name && old.standard !== standard);
  const declared = (name) => inputs.find((input) => input.name.toLowerCase() === name.toLowerCase() && !edited(input));
  return new Map([...values].filter(([name]) => declared(name)).map(([name, text]) => [declared(name).name, text]));
}

function controls({ name, prompt, standard, low, high, sweep }, id, values, onChange) {
  let single = standard;
  const slider = element('input', { type: 'range', min: low, max: high, 'aria-label': name });
  const box = element('input', {
    id, type: 'text', autocomplete: 'off', title: 'A number, a list such as 2,3,5, or a range such as 1..30',
  });
  const button = element('button', { 'aria-label': `Sweep ${name}`, title: `Chart every value of ${sweep}` }, 'Sweep');

  function reflect(text) {
    const one = ONE_NUMBER.test(text);
    if (one) {
      single = text.trim();
    }
    slider.value = single;
    button.setAttribute('aria-pressed', !one && text.trim() !== '');
  }

  function set(text) {
    box.value = text;
    reflect(text);
    if (text === standard) {
      values.delete(name);
    } else {
      values.set(name, text);
    }
    onChange();
  }

  slider.oninput = () => set(slider.value);
  box.oninput = () => set(box.value);
  button.onclick = () => set(button.getAttribute('aria-pressed') === 'true' ? single : sweep);
  box.value = values.get(name) ?? standard;
  reflect(box.value);
  return element('div', { class: 'input' },
    element('label', { for: id }, name, prompt && element('small', {}, prompt)), slider, box, button);
}

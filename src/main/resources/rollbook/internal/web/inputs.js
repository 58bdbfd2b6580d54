// A slider, a box and a sweep button for each input. Values stay text, which the server reads.
import { byId, element, fill } from './dom.js';

const ONE_VALUE = /^\s*-?(\d+\.?\d*|\.\d+)\s*(%|\/\s*\d+)?\s*$/;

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

/** Where a value stands on a slider whose numbers are in the given unit. */
function place(text, unit) {
  if (/^-?\d+$/.test(text) && !unit) {
    return text;
  }
  const [top, bottom = 1] = text.replace('%', '/100').split('/');
  return top / bottom * (unit ? 100 : 1);
}

function controls({ name, prompt, standard, low, high, step = 1, unit = '', sweep }, id, values, onChange) {
  let single = standard;
  const slider = element('input', { type: 'range', min: low, max: high, step, 'aria-label': name });
  const box = element('input', {
    id, type: 'text', autocomplete: 'off',
    title: sweep ? `A number, a list with commas, or a range such as ${sweep}` : 'Dice, or a list such as d12,2d6',
  });
  const button = element('button', { 'aria-label': `Sweep ${name}`, title: `Chart every value of ${sweep}` }, 'Sweep');

  function reflect(text) {
    const one = ONE_VALUE.test(text);
    if (one) {
      single = text.trim();
    }
    slider.value = place(single, unit);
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

  slider.oninput = () => set(slider.value + unit);
  box.oninput = () => set(box.value);
  button.onclick = () => set(button.getAttribute('aria-pressed') === 'true' ? single : sweep);
  box.value = values.get(name) ?? standard;
  reflect(box.value);
  const label = element('label', { for: id }, name, prompt && element('small', {}, prompt));
  // Dice have no range to slide along.
  return sweep
    ? element('div', { class: 'input' }, label, slider, box, button)
    : element('div', { class: 'input plain' }, label, box);
}

// One trial: the dice as they fell, and each rule that fired.
import { element, worded } from './dom.js';

export function drawStory({ conditions, steps, ending }) {
  return [
    element('p', { class: 'conditions' }, conditions),
    element('ol', { class: 'steps' }, steps.map(({ line, text, faces }) => element('li', {},
      element('small', {}, line > 0 && `line ${line}`),
      element('span', {}, worded(text)),
      faces.map((face) => element('span', { class: 'face' }, face))))),
    element('p', { class: 'ending' },
      ending.map(([name, value]) => element('span', {}, `${name} = `, element('strong', {}, value)))),
  ];
}

// Named bars, lying down so that long names can be read.
import { element } from './dom.js';
import { tickText, valueRange } from './scale.js';

export function drawBars(chart, points, range) {
  const [least, most] = range ?? valueRange(points);
  const low = Math.min(0, least);
  const high = chart.chance ? [0.01, 0.02, 0.05, 0.1, 0.2].find((end) => end >= most) ?? 1 : Math.max(0, most);
  const place = (value) => `${(100 * (Math.min(value, high) - low)) / (high - low || 1)}%`;
  const piece = (kind, from, to) => element('i', { class: kind, '--from': place(from), '--to': place(to) });
  return element('div', { class: 'bars' },
    points.map(({ name, exact, simulated, low: from, high: to, text }) => {
      const length = simulated ?? exact ?? 0;
      return [
        element('span', {}, name),
        element('div', { class: 'track', role: 'img', 'aria-label': text, title: text },
          piece('fill', Math.min(0, length), Math.max(0, length)),
          from !== null && to !== null && piece('interval', from, to),
          simulated !== null && exact !== null && piece('tick', exact, exact)),
      ];
    }),
    element('div', { class: 'scale', 'aria-hidden': true },
      [low, (low + high) / 2, high].map((value) => element('span', {}, tickText(value, chart.chance)))));
}

// A chart with its key, and a line that reads out the point under the pointer or the arrow keys.
import { drawBars } from './bars.js';
import { element } from './dom.js';
import { LinePlot } from './plot.js';

/** `range` fixes the scale of values, as an animation needs. */
export function drawChart(chart, viewName, range) {
  const view = chart.views.find(({ name }) => name === viewName) ?? chart.views[0];
  const readout = element('output', { class: 'readout' });
  const lead = chart.views.length > 1 ? `${view.name} ` : '';
  const read = (x) => {
    readout.textContent = view.traces.flatMap(({ name, points }) => points
      .filter((point) => point.x === x)
      .map((point) => `${view.traces.length > 1 ? `${name}, ` : ''}${lead}${point.name}: ${point.text}`)).join('\n');
  };
  return element('figure', {},
    chart.shape === 'bars'
      ? drawBars(chart, view.traces[0].points, range)
      : new LinePlot(chart, view, range, read),
    element('figcaption', {}, keys(chart, view.traces), chart.notes.map((note) => element('span', {}, note))),
    chart.shape !== 'bars' && readout);
}

function keys({ shape }, traces) {
  const has = (side) => traces.some(({ points }) => points.some((point) => point[side] !== null));
  const key = (kind, colour, text) => element('span', { class: `key ${kind}`, '--key': `var(--${colour})` }, text);
  if (shape === 'bars' || shape === 'histogram') {
    return has('simulated')
      ? [key('', 'simulated', 'simulated'), key(shape === 'bars' ? 'line' : 'whisker', 'whisker', '95% interval'),
        has('exact') && key(shape === 'bars' ? 'whisker' : 'line', 'exact', 'exact')]
      : key('', 'simulated', 'exact');
  }
  const several = traces.length > 1;
  return [
    has('simulated') && key('dot', several ? 'faint' : 'trace-0', 'simulated, with its 95% interval'),
    has('exact') && key('line', several ? 'faint' : 'exact', 'exact'),
    traces.map(({ name }, at) => name && (several ? key('', `trace-${at % 8}`, name) : element('strong', {}, name))),
  ];
}

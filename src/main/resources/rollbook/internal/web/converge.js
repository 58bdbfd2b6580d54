// Plays a run's charts as its trials add up.
import { drawChart } from './chart.js';
import { element, fill } from './dom.js';
import { valueRange } from './scale.js';

const FRAME_MILLIS = 170;

export function drawConvergence({ view: { frames }, partial }, signal) {
  if (frames.length === 0) {
    return element('p', {}, 'There is nothing to watch here. It takes a single run, not a sweep, '
      + 'that shows a chance, a mean or a distribution.');
  }
  const last = frames.length - 1;
  const ranges = frames[last].charts.map(steadyRange);
  const screen = element('div', { 'aria-live': 'off' });
  const slider = element('input', { type: 'range', min: 0, max: last, 'aria-label': 'Trials so far' });
  const show = (at) => {
    const { caption, charts } = frames[at];
    slider.value = at;
    slider.setAttribute('aria-valuetext', caption);
    fill(screen, element('p', { class: 'ending' }, element('strong', {}, caption)),
      charts.map((chart, index) => [element('h4', {}, chart.title), drawChart(chart, '', ranges[index])]));
  };
  const next = () => (signal.aborted || slider.valueAsNumber === last ? clearInterval(timer) : show(slider.valueAsNumber + 1));
  const timer = setInterval(next, FRAME_MILLIS);
  slider.oninput = () => {
    clearInterval(timer);
    show(slider.valueAsNumber);
  };
  show(0);
  return [partial && element('p', { class: 'note partial' }, partial), screen, slider];
}

/** One scale for all frames: the last one's, with room for the early swings. */
function steadyRange({ shape, views }) {
  const [least, most] = valueRange(views[0].traces[0].points);
  return shape === 'convergence' ? [least, most] : [0, Math.min(1, 1.7 * most)];
}

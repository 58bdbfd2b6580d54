// Plays a run's charts as its trials add up.
import { ChartView } from './chart.js';
import { element } from './dom.js';

const FRAME_MILLIS = 170;

/** The share of the window's height that the plots take between them, so that the slider stays in sight. */
const ROOM = 0.42;

export function drawConvergence({ view: { frames }, partial }, signal) {
  if (frames.length === 0) {
    return element('p', {}, 'There is nothing to watch here. It takes a single run, not a sweep, '
      + 'that shows a chance, a mean or a distribution.');
  }
  const last = frames.length - 1;
  const views = frames[last].charts.map(() => new ChartView());
  const caption = element('strong');
  const slider = element('input', { type: 'range', min: 0, max: last, 'aria-label': 'Trials so far' });
  const show = (at) => {
    slider.value = at;
    slider.setAttribute('aria-valuetext', frames[at].caption);
    caption.textContent = frames[at].caption;
    frames[at].charts.forEach((chart, index) => views[index]?.show({ ...chart, caption: '' }, true, (ROOM * innerHeight) / views.length));
  };
  const next = () => (signal.aborted || slider.valueAsNumber === last ? clearInterval(timer) : show(slider.valueAsNumber + 1));
  const timer = setInterval(next, FRAME_MILLIS);
  slider.oninput = () => {
    clearInterval(timer);
    show(slider.valueAsNumber);
  };
  show(0);
  return [
    partial && element('p', { class: 'note partial' }, partial),
    element('div', { 'aria-live': 'off' }, element('p', { class: 'ending' }, caption), slider, views),
  ];
}

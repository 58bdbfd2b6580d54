// A histogram or line chart. uPlot lays out the axes and follows the pointer; marks.js draws the figures.
import { drawHistogram, drawLines } from './marks.js';
import { tickText, valueRange } from './scale.js';
import { colour, onThemeChange } from './theme.js';

const WHOLE_STEPS = Array.from({ length: 19 }, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat();

export class LinePlot extends HTMLElement {
  #chart;
  #traces;
  #range;
  #read;
  #places;
  #plot;
  #sizes = new ResizeObserver(() => this.#plot.setSize(this.#size()));
  #stopWatching;

  /** `read` is told the place that the reader points at, or undefined for none. */
  constructor(chart, { name, traces }, range, read) {
    super();
    const points = traces.flatMap((trace) => trace.points);
    this.#chart = chart;
    this.#traces = traces;
    this.#range = range ?? valueRange(points);
    this.#read = read;
    this.#places = [...new Set(points.map(({ x }) => x))].sort((a, b) => a - b);
    this.tabIndex = 0;
    this.setAttribute('role', 'img');
    this.setAttribute('aria-label', `Chart: ${chart.title} ${name}. The left and right arrow keys read its points.`);
    this.onkeydown = (event) => this.#step(event);
  }

  connectedCallback() {
    this.#plot = new uPlot(this.#options(), [this.#places, this.#places.map(() => null)], this);
    this.#sizes.observe(this);
    this.#stopWatching = onThemeChange(() => this.#plot.redraw(true, true));
  }

  disconnectedCallback() {
    this.#stopWatching();
    this.#sizes.disconnect();
    this.#plot.destroy();
  }

  #size() {
    return { width: this.clientWidth, height: this.clientHeight };
  }

  #step(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) {
      event.preventDefault();
      const at = Math.max(0, Math.min(this.#places.length - 1, (this.#plot.cursor.idx ?? -1) + step));
      this.#plot.setCursor({ left: this.#plot.valToPos(this.#places[at], 'x'), top: 1 });
    }
  }

  #options() {
    const { shape, chance, across, binned } = this.#chart;
    const style = getComputedStyle(this);
    const em = 0.85 * parseFloat(style.fontSize);
    const font = `${Math.round(em)}px ${style.fontFamily}`;
    const axis = { font, labelFont: font, stroke: () => colour('faint'), ticks: { show: false } };
    const longest = (texts) => Math.max(1, ...(texts ?? []).map((text) => text.length));
    const names = this.#traces[0].points.map(({ name }) => name);
    const [first, last] = [this.#places[0], this.#places.at(-1)];
    const logarithmic = shape === 'convergence';
    const margin = binned ? 0.6 : (last - first) / 50;
    return {
      ...this.#size(),
      padding: [em, 2 * em, 0, 0],
      legend: { show: false },
      cursor: { y: false, points: { show: false }, drag: { x: false, setScale: false } },
      series: [{}, { points: { show: false } }],
      scales: {
        x: { time: false, distr: logarithmic ? 3 : 1, range: logarithmic ? [first, last] : [first - margin, last + margin] },
        y: { range: this.#valueEnds() },
      },
      axes: [{
        ...axis,
        label: across,
        labelSize: 1.5 * em,
        size: 1.9 * em,
        grid: { show: false },
        ...(logarithmic ? { filter: (_, ticks) => ticks.map((x) => (/^10*$/.test(x) ? x : null)) } : { incrs: WHOLE_STEPS }),
        space: em * (0.9 + 0.6 * longest(binned ? names : [first, last].map((x) => tickText(x)))),
        values: (_, ticks) => ticks.map((x) => (x === null ? '' : binned ? names[x + 0] ?? '' : tickText(x))),
      }, {
        ...axis,
        space: 2.6 * em,
        size: (_, texts) => em * (1 + 0.65 * longest(texts)),
        grid: { stroke: () => colour('line'), width: 1 },
        values: (_, ticks) => ticks.map((value) => tickText(value, chance)),
      }],
      hooks: {
        draw: [(plot) => (shape === 'histogram' ? drawHistogram : drawLines)(plot, this.#traces)],
        setCursor: [(plot) => this.#read(this.#places[plot.cursor.idx])],
      },
    };
  }

  #valueEnds() {
    const { shape, chance } = this.#chart;
    const [least, most] = this.#range;
    const low = shape === 'convergence' ? least : Math.min(0, least);
    const high = shape === 'convergence' ? most : Math.max(0, most);
    const room = (high - low) / 20 || (chance ? 0.01 : 1);
    return [low === 0 ? 0 : low - room, chance ? Math.min(1.02, high + room) : high + room];
  }
}

customElements.define('line-plot', LinePlot);

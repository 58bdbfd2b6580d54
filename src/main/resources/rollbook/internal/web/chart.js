// A chart as one SVG with its title, small print and key, for the screen and for a file alike.
import { element } from './dom.js';
import { SHAPES, measure } from './shapes.js';

const FONT_SIZE = 13;
const LINE = 18;

/** Okabe and Ito's colours, which colour-blind readers can tell apart, with grey for yellow. */
export const PAPER = {
  ink: '#1a1a1a', faint: '#555555', line: '#e2e2e2', bar: '#56b4e9', whisker: '#1a1a1a', exact: '#d55e00',
  traces: ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#000000', '#8c8c8c'],
};

const SCREEN = {
  ink: 'var(--ink)', faint: 'var(--faint)', line: 'var(--line)', bar: 'var(--simulated)', whisker: 'var(--whisker)', exact: 'var(--exact)',
  traces: PAPER.traces.map((_, at) => `var(--trace-${at})`),
};

function wrapped(text, width) {
  const lines = [];
  for (const word of text.split(' ').filter(Boolean)) {
    lines.push(lines.length > 0 && measure(`${lines.at(-1)} ${word}`) < width ? `${lines.pop()} ${word}` : word);
  }
  return lines;
}

/** Gives the `node`, and for a chart along an axis `x`, which takes a place to its pixel. */
export function drawChart(chart, width, colours, title, height = Math.min(340, Math.max(220, 0.42 * width))) {
  const svg = d3.create('svg').attr('font-family', 'sans-serif').attr('font-size', FONT_SIZE).attr('fill', colours.ink);
  svg.append('desc').text(`${chart.title}. ${chart.caption}`);
  let bottom = 0;
  const write = (lines) => svg.append('g').selectAll().data(lines).join('text').attr('x', 4).attr('y', () => (bottom += LINE)).text(String);
  write(wrapped(title, width / 1.35)).attr('font-weight', 'bold').attr('font-size', 1.15 * FONT_SIZE);
  const plot = svg.append('g').attr('transform', `translate(0,${bottom + 4})`);
  const drawn = SHAPES[chart.shape](plot, chart, width, height, colours);
  bottom += 4 + drawn.height;
  let left = width;
  for (const [name, sample] of drawn.key) {
    for (const [at, line] of wrapped(name, width - 50).entries()) {
      if (at > 0 || left + 34 + measure(line) > width) {
        [left, bottom] = [4, bottom + LINE];
      }
      if (at === 0) {
        sample(svg.append('g').attr('transform', `translate(${left + 14},${bottom - 4})`));
      }
      svg.append('text').attr('x', left + 32).attr('y', bottom).text(line);
      left += 46 + measure(line);
    }
  }
  write(wrapped(chart.caption, width - 8)).attr('fill', colours.faint);
  svg.attr('width', width).attr('height', bottom + 10).attr('viewBox', [0, 0, width, bottom + 10]);
  return { node: svg.node(), x: drawn.x, top: 4 + LINE * wrapped(title, width / 1.35).length, height: drawn.height };
}

/** A chart that fits its room, and a line that reads out the point under the pointer or the arrow keys. */
export class ChartView extends HTMLElement {
  #chart;
  #titled;
  #tallest;
  #drawn;
  #width = 0;
  #places = [];
  #at = -1;
  #picture = element('div');
  #readout = element('output', { class: 'readout' });
  #sizes = new ResizeObserver(() => this.clientWidth !== this.#width && requestAnimationFrame(() => this.#draw()));

  /** May be called again with another chart; the element keeps the focus. `tallest` bounds the plot's height in pixels. */
  show(chart, titled, tallest = Infinity) {
    [this.#chart, this.#titled, this.#tallest] = [chart, titled, tallest];
    const along = ['histogram', 'lines', 'convergence'].includes(chart.shape);
    this.#places = along ? d3.sort(new Set(chart.traces.flatMap(({ points }) => points.map(({ x }) => x)))) : [];
    this.setAttribute('role', 'group');
    this.setAttribute('aria-label', `Chart: ${chart.title}.${along ? ' The left and right arrow keys read its points.' : ''}`);
    this.toggleAttribute('tabindex', along);
    if (along) {
      this.tabIndex = 0;
    }
    this.#readout.hidden = !along;
    this.#draw();
    return this;
  }

  connectedCallback() {
    this.append(this.#picture, this.#readout);
    this.#sizes.observe(this);
    this.#draw();
    this.onpointermove = (event) => this.#read(d3.minIndex(this.#places, (x) => Math.abs(this.#drawn.x(x) - d3.pointer(event, this.#drawn.node)[0])));
    this.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (step) {
        event.preventDefault();
        this.#read(Math.max(0, Math.min(this.#places.length - 1, this.#at + step)));
      }
    };
  }

  disconnectedCallback() {
    this.#sizes.disconnect();
  }

  /** The picture grows with the page's text, as on a projector. */
  #draw() {
    this.#width = this.clientWidth;
    if (this.#width > 0) {
      const zoom = parseFloat(getComputedStyle(this).fontSize) / 16;
      const width = this.#width / zoom;
      const height = Math.max(140, Math.min(340, Math.max(220, 0.42 * width), this.#tallest / zoom));
      this.#drawn = drawChart(this.#chart, width, SCREEN, this.#titled ? this.#chart.title : '', height);
      this.#picture.replaceChildren(this.#drawn.node);
      this.#read(this.#at);
    }
  }

  #read(at) {
    this.#at = at;
    const x = this.#places[at];
    const { traces } = this.#chart;
    if (x !== undefined) {
      const { node, top, height, x: pixel } = this.#drawn;
      d3.select(node).selectAll('.cursor').data([pixel(x)]).join('path').attr('class', 'cursor')
        .attr('d', (left) => `M${left},${top}v${height - 40}`).attr('stroke', SCREEN.faint).attr('stroke-dasharray', '3 3');
      this.#readout.textContent = traces.flatMap(({ name, points }) => points.filter((point) => point.x === x)
        .map((point) => `${traces.length > 1 ? `${name}, ` : ''}${point.name}: ${point.detail}`)).join('\n');
    }
  }
}

customElements.define('chart-view', ChartView);

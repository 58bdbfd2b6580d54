// Shows a document that the kernel has laid out, and gives the downloads that hold what it shows.
import { ChartView, PAPER, drawChart } from './chart.js';
import { element, fill } from './dom.js';

const SVG = 'http://www.w3.org/2000/svg';
const LONGEST_OPEN_TABLE = 12;
const FILE_WIDTH = 800;
const TITLE_HEIGHT = 40;
const LONGEST_CANVAS = 16000;

// What the reader chose outlasts an edit.
let chosen = 'exactly';
const openTables = new Set();

const viewOf = ({ views }) => views.find(({ name }) => name === chosen) ?? views[0];

/** "exactly", "at least" or "at most". */
export const chosenView = () => chosen;

/** Builds the kernel's `[tag, attributes, text, children, chart]`, whose strings are only ever text. */
function build([tag, attributes, text, children, chart], drawn = false) {
  const inSvg = drawn || tag === 'svg';
  const made = inSvg ? document.createElementNS(SVG, tag) : element(tag);
  Object.entries(attributes).filter(([name]) => name !== 'xmlns').forEach(([name, value]) => made.setAttribute(name, value));
  fill(made, text, children.map((child) => build(child, inSvg)), chart && new ChartView().show(chart, 'data-titled' in attributes));
  return made;
}

export function drawDocument(shown) {
  const body = element('div');
  const buttons = shown.views.map(({ name }) => element('button', {
    onclick: () => {
      chosen = name;
      redraw();
    },
  }, name));
  function redraw() {
    const view = viewOf(shown);
    buttons.forEach((button) => button.setAttribute('aria-pressed', button.textContent === view.name));
    fill(body, build(view.body));
    body.querySelectorAll('section:has(> figure) > .table:not(:has(.grid))').forEach(fold);
    body.querySelectorAll('.table').forEach((table) => table.setAttribute('tabindex', -1));
  }
  redraw();
  return element('div', { class: 'shown' },
    buttons.length > 1 && element('div', { class: 'views', role: 'group', 'aria-label': 'View' }, buttons), body);
}

/** A long table beside its chart stays shut until it is asked for; its warnings never do. */
function fold(table) {
  if (table.querySelectorAll('tbody tr').length > LONGEST_OPEN_TABLE) {
    const name = table.parentElement.firstChild.textContent;
    const details = element('details', { ontoggle: () => (details.open ? openTables.add(name) : openTables.delete(name)) },
      element('summary', {}, 'The figures, as a table'));
    details.open = openTables.has(name);
    table.replaceWith(details, ...table.querySelectorAll('.warning'));
    details.append(table);
  }
}

export const csvOf = (shown) => viewOf(shown).csv;

const chartsIn = ([, , , children, chart]) => (chart ? [chart] : children.flatMap(chartsIn));

const serialised = (node) => new XMLSerializer().serializeToString(node);

function titled(drawing) {
  const svg = d3.create('svg').attr('width', Math.max(FILE_WIDTH, drawing.getAttribute('width')))
    .attr('height', TITLE_HEIGHT + Number(drawing.getAttribute('height')));
  svg.append('text').attr('x', 12).attr('y', 26).attr('font-family', 'sans-serif').attr('font-weight', 'bold').text(drawing.firstChild.textContent);
  svg.append(() => drawing).attr('y', TITLE_HEIGHT);
  return svg.node();
}

/** Every chart and tree on the screen, one under another, on white. Its error is for the reader. */
function pictures(shown) {
  const { title, body, drawings } = viewOf(shown);
  const parts = [
    ...chartsIn(body).map((chart, at) => drawChart(chart, FILE_WIDTH, PAPER, at ? chart.title : `${title}: ${chart.title}`).node),
    ...drawings.map((drawing) => titled(build(drawing))),
  ];
  if (parts.length === 0) {
    throw new Error('These results have nothing to chart.');
  }
  const svg = d3.create('svg').attr('color', PAPER.ink);
  svg.append('rect').attr('width', '100%').attr('height', '100%').attr('fill', '#fff');
  let height = 0;
  for (const part of parts) {
    svg.append(() => part).attr('y', height);
    height += Number(part.getAttribute('height'));
  }
  const width = d3.max(parts, (part) => Number(part.getAttribute('width')));
  return { text: serialised(svg.attr('width', width).attr('height', height).attr('viewBox', [0, 0, width, height]).node()), width, height };
}

export const chartSvg = (shown) => pictures(shown).text;

export async function chartPng(shown) {
  const { text, width, height } = pictures(shown);
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(text)}`;
  await image.decode();
  const scale = Math.min(2, LONGEST_CANVAS / height);
  const canvas = element('canvas', { width: Math.round(scale * width), height: Math.round(scale * height) });
  canvas.getContext('2d').drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** The kernel's page to hand out, with its charts drawn in. */
export function reportHtml({ html, figures }) {
  const charts = figures.map(([, attributes, , , chart]) => drawChart(chart, FILE_WIDTH, PAPER, 'data-titled' in attributes ? chart.title : '').node);
  return html.replaceAll('<!--chart-->', () => serialised(charts.shift()));
}

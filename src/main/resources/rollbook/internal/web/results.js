// The results, and whether they are those of the rules as they stand.
import { drawChart } from './chart.js';
import { byId, element, fill, worded } from './dom.js';
import { drawTable } from './table.js';

const LONGEST_OPEN_TABLE = 8;

// What the reader chose outlasts an edit.
let chosenView = 'exactly';
const openTables = new Map();
const redraws = [];

function mark(state, message) {
  const results = byId('results');
  results.dataset.state = state;
  results.setAttribute('aria-busy', state === 'working');
  results.inert = state === 'failed';
  byId('status').textContent = message;
  byId('status').className = state === 'failed' ? 'error' : '';
}

export const clearResults = () => fill(byId('results'));

export const markWorking = () => mark('working', 'Working…');

export const markFailed = () =>
  mark('failed', byId('results').hasChildNodes() ? 'Out of date: the figures below are from before your change.' : '');

export function showResults({ view, partial }) {
  redraws.length = 0;
  fill(byId('results'),
    element('h2', {}, view.title),
    element('p', { class: 'conditions' }, view.conditions),
    partial && element('p', { class: 'note partial' }, partial),
    view.notes.map((note) => element('p', { class: 'note' }, worded(note))),
    view.parts.map(drawPart));
  mark('current', '');
}

function drawPart({ title, charts, tables, lines }) {
  const spoken = !title && tables.length === 0;
  return element('section', {},
    title && element('div', { class: 'heading' },
      element('h3', {}, title),
      charts[0]?.views.length > 1 && viewButtons(charts[0].views)),
    charts.map(followingView),
    tables.map((table) => (charts.length > 0 && title ? foldable(title, table) : drawTable(table))),
    lines.map((line) => element('p', { class: spoken ? 'said' : '' }, line)));
}

function followingView(chart) {
  const holder = element('div');
  const redraw = () => fill(holder, drawChart(chart, chosenView));
  if (chart.views.length > 1) {
    redraws.push(redraw);
  }
  redraw();
  return holder;
}

function viewButtons(views) {
  return element('div', { class: 'views', role: 'group', 'aria-label': 'View' }, views.map(({ name }) => {
    const button = element('button', { 'aria-pressed': name === chosenView }, name);
    redraws.push(() => button.setAttribute('aria-pressed', name === chosenView));
    button.onclick = () => {
      chosenView = name;
      redraws.forEach((redraw) => redraw());
    };
    return button;
  }));
}

function foldable(title, table) {
  if (table.rows.length <= LONGEST_OPEN_TABLE) {
    return drawTable(table);
  }
  const details = element('details', {}, element('summary', {}, 'The figures, as a table'), drawTable(table));
  details.open = openTables.get(title) ?? false;
  details.ontoggle = () => openTables.set(title, details.open);
  return details;
}

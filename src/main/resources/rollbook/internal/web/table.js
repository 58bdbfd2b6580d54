// A table whose cells the server has written.
import { element } from './dom.js';

const PEAK = '◀';

export function drawTable({ columns, rows }) {
  const aligned = (at) => ({ class: columns[at].numbers ? 'numbers' : '' });
  return element('div', { class: 'scroller' }, element('table', {},
    element('thead', {},
      columns.some(({ group }) => group) && groups(columns),
      element('tr', {}, columns.map(({ heading }, at) => element('th', { scope: 'col', ...aligned(at) }, heading)))),
    element('tbody', {}, rows.map((row) =>
      element('tr', { class: row.some((cell) => cell.startsWith(PEAK)) ? 'peak' : '' },
        row.map((cell, at) => element('td', aligned(at), cell)))))));
}

function groups(columns) {
  const cells = [];
  columns.forEach(({ group }, at) => {
    if (group === columns[at - 1]?.group) {
      cells.at(-1).colSpan += 1;
    } else {
      cells.push(element('th', { scope: 'colgroup', colspan: 1 }, group));
    }
  });
  return element('tr', {}, cells);
}

// Errors and warnings, each with its fixes. A fix that is an edit is a button.
import { byId, element, fill, worded } from './dom.js';

export function describe({ severity, message, fixes, edits = [] }, editor, ...controls) {
  return element('div', { class: `problem ${severity}` },
    controls,
    element('p', {}, element('strong', {}, severity === 'error' ? 'Error: ' : 'Warning: '), worded(message)),
    fixes.map((fix) => {
      const edit = editor && edits.find(({ label }) => label === fix);
      return element('p', {}, edit ? element('button', { class: 'fix', onclick: () => editor.apply(edit.changes) }, worded(fix)) : worded(fix));
    }));
}

/** An unchanged list is left alone, so that it keeps the focus and is not read out again. */
export function listProblems(problems, editor) {
  const list = byId('problems');
  if (list.dataset.shown !== JSON.stringify(problems)) {
    list.dataset.shown = JSON.stringify(problems);
    fill(list, problems.map((problem) => element('li', {}, describe(problem, editor,
      problem.place && element('button', { class: 'line', onclick: () => editor.goTo(problem.place) }, `Line ${problem.place.line}`)))));
  }
}

// Errors and warnings, each with its fixes.
import { byId, element, fill, worded } from './dom.js';

export function describe({ severity, message, fixes }, ...controls) {
  return element('div', { class: `problem ${severity}` },
    controls,
    element('p', {}, element('strong', {}, severity === 'error' ? 'Error: ' : 'Warning: '), worded(message)),
    fixes.map((fix) => element('p', {}, worded(fix))));
}

export function listProblems(problems, goTo) {
  fill(byId('problems'), problems.map((problem) => element('li', {}, describe(problem,
    problem.place && element('button', { onclick: () => goTo(problem.place) }, `Line ${problem.place.line}`)))));
}

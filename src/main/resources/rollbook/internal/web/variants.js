// The tab that changes lines of the rules, and shows each variant beside the original. Its plan is an experiment.
import { element } from './dom.js';
import { nameOf } from './files.js';
import { box, button, choice, filled, labelled, listOf, lowerKeys, otherKeys, valuesList, valuesText } from './form.js';
import { saveButton } from './plans.js';

/** A change has an `old` line, or none if it adds one, and a new `text`, or none if it removes one. */
const planOf = (work) => work.plans.experiment ?? { variants: [], others: {} };

const isChange = ({ old, text }) => old.trim() !== text.trim();

function toTree(work) {
  const { variants, others: { rules = [], ...others } } = planOf(work);
  const own = `${nameOf(work)}.dice`;
  const changing = variants.filter(({ changes }) => changes.some(isChange));
  const names = [];
  return filled({
    rules: rules.length > 0 ? [own, ...rules] : own,
    seed: work.seed,
    ...others,
    sweep: Object.fromEntries([...work.inputs].map(([name, text]) => [name, valuesList(text)])),
    variants: Object.fromEntries(changing.map(({ name, changes }, at) => {
      const called = name.trim() || 'changed';
      names.push(names.includes(called) ? `${called} ${at + 1}` : called);
      const real = changes.filter(isChange);
      return [names[at], filled({
        replace: Object.fromEntries(real.filter(({ old, text }) => old && text.trim()).map(({ old, text }) => [old, text])),
        remove: real.filter(({ text }) => !text.trim()).map(({ old }) => old),
        add: real.filter(({ old }) => !old).map(({ text }) => text),
      })];
    })),
  });
}

/** What to open for an experiment's tree, but for its rules. */
export function fromExperiment({ seed, sweep = {}, variants, ...others }) {
  const named = listOf(variants).flatMap(Object.entries).map(([name, variant]) => {
    const { replace, remove, add } = lowerKeys(variant);
    return {
      name,
      changes: [
        ...listOf(replace).flatMap(Object.entries).map(([old, text]) => ({ old, text: listOf(text).join('\n') })),
        ...listOf(remove).map((old) => ({ old, text: '' })),
        ...listOf(add).map((text) => ({ old: '', text })),
      ],
    };
  });
  return {
    tab: 'variants',
    seed: seed?.replace(/[,_+]/g, ''),
    inputs: Object.fromEntries(Object.entries(sweep).map(([name, values]) => [name, valuesText(values)])),
    plans: { experiment: { variants: named, others } },
  };
}

const LETTERS_ACROSS = 26;

const rowsFor = (text) => text.split('\n').reduce((rows, line) => rows + 1 + Math.floor(line.length / LETTERS_ACROSS), 1);

function changeRow(change, id, changes, statements, { changed, reshaped }) {
  const taken = changes.filter((other) => other !== change).map(({ old }) => old);
  const lines = statements.filter(({ text }) => !taken.includes(text)).map(({ line, text }) => [text, `${line}: ${text}`]);
  const pick = () => {
    change.text = change.old;
    reshaped(`${id}-old`);
  };
  return element('div', { class: 'pair' },
    labelled('In place of', choice(change, 'old', [['', 'nothing: add a line'], ...lines], pick, { id: `${id}-old` })),
    labelled('write', box(change, 'text', changed,
      { id: `${id}-text`, class: 'code', rows: rowsFor(change.text), placeholder: change.old ? 'nothing: the line goes' : '' })));
}

function form(work, { statements }, calls) {
  const plan = planOf(work);
  const reshape = (change, focus) => () => {
    change();
    work.plans.experiment = plan;
    calls.reshaped(focus);
  };
  const last = statements.at(-1)?.text ?? '';
  const count = plan.variants.length;
  return [
    plan.variants.map((variant, at) => element('fieldset', {},
      labelled('Name of this variant', box(variant, 'name', calls.changed, { id: `variant-${at}` })),
      variant.changes.map((change, place) => changeRow(change, `variant-${at}-${place}`, variant.changes, statements, calls)),
      element('div', { class: 'tools' },
        button('Change another line',
          reshape(() => variant.changes.push({ old: '', text: '' }), `variant-${at}-${variant.changes.length}-old`)),
        button('Remove this variant', reshape(() => plan.variants.splice(at, 1), 'add-variant'))))),
    otherKeys(plan.others, calls.reshaped, 'add-variant'),
    element('div', { class: 'tools' },
      button(count > 0 ? 'Add another variant' : 'Change a line',
        reshape(() => plan.variants.push({ name: `variant ${count + 1}`, changes: [{ old: last, text: last }] }), `variant-${count}-0-old`),
        { id: 'add-variant', class: count > 0 ? '' : 'primary' }),
      work.plans.experiment && saveButton(work, 'variants', () => ({ plan: toTree(work) }))),
  ];
}

export const VARIANTS = {
  name: 'variants',
  label: 'Try a change',
  form,
  task: (work, { rules, mode }) => (work.plans.experiment
    ? { route: 'show', request: { rules, mode, seed: work.seed, name: nameOf(work), plan: toTree(work), files: work.plans.files } }
    : { hint: 'Change a line, and see its odds beside those of the rules as they are.' }),
};

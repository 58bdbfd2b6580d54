// The tab that sets the class's own results beside the odds.
import { element } from './dom.js';
import { readBase64, textToBase64 } from './files.js';
import { box, button, fileButton, labelled } from './form.js';
import { telling } from './notices.js';

/** The results are `typed`, or else in a `file`. */
function form(work, review, { changed, reshaped }) {
  const plan = work.plans.rolls ?? { typed: '' };
  const writing = (call) => {
    work.plans.rolls = plan;
    call('rolls');
  };
  const choices = element('details', {}, element('summary', {}, 'If it asks which'), element('div', { class: 'fields' },
    labelled('Question', box(plan, 'question', () => writing(changed), { id: 'question' })),
    labelled('Columns', box(plan, 'column', () => writing(changed), { id: 'column' }))));
  if (plan.file) {
    return [button(`Put ${plan.file.name} away`, () => {
      delete plan.file;
      writing(reshaped);
    }, { id: 'rolls' }), choices];
  }
  return [
    labelled('What the class rolled', box(plan, 'typed', () => writing(changed), { id: 'rolls', rows: 4, class: 'code' }),
      'A list, such as 3 5 2 6 6, or a tally with a result and its count on each line.'),
    fileButton('Choose a spreadsheet…', '.csv,.tsv,.txt,.xlsx', telling(async (file) => {
      plan.file = { name: file.name, bytes: await readBase64(file) };
      writing(reshaped);
    })),
    choices,
  ];
}

function task(work, settings) {
  const { typed = '', file, question, column } = work.plans.rolls ?? {};
  return file || typed.trim()
    ? { route: 'fit', request: { ...settings, question, column, data: file ?? { name: 'the rolls', bytes: textToBase64(typed) } } }
    : { hint: 'Paste real results, and see whether luck can explain how far they are from the odds.' };
}

export const FIT = { name: 'fit', label: 'Check rolls', form, task };

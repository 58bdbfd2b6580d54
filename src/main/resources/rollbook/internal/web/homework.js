// The tab that sets homework and marks it. Its plan is a worksheet.
import { element } from './dom.js';
import { freshSeed } from './drafts.js';
import { nameOf, readBase64, textToBase64 } from './files.js';
import { box, button, choice, fileButton, filled, labelled, listOf, lowerKeys, otherKeys, valuesList, valuesText } from './form.js';
import { telling } from './notices.js';
import { saveButton } from './plans.js';

const FORMS = [['', 'any form'], ['fraction', 'a fraction'], ['lowest terms', 'a fraction in lowest terms'],
  ['percentage', 'a percentage'], ['decimal', 'a decimal']];
const SHARING = [['', 'by name; two may draw the same'], ['yes', 'all different']];

/** The class's answers, by work. They are not stored with the draft. */
const handedIn = new WeakMap();

const question = ({ ask = '', answer = '' } = {}) => ({ ask, answer });

/** `students` is the text of a class list or a number; or `roster` names one of the files, or `names` is a file's own list. */
const start = ({ questions }) => ({
  title: '', students: '', vary: {}, questions: [question(questions[0])], require: {}, trials: '', seed: freshSeed(), others: {},
});

/** The worksheet as a tree, and the files that it names. */
function parts(work) {
  const { students, roster, names, vary, questions, require, others, ...plain } = work.plans.homework;
  const list = `${nameOf(work)}-class.csv`;
  const typed = !roster && !names && !/^\s*\d*\s*$/.test(students);
  const asked = questions.filter(({ ask, answer }) => ask?.trim() || answer?.trim())
    .map((one) => (one.written?.trim() ? { ...one, answer: '', range: '' } : one));
  return {
    plan: filled({
      rules: `${nameOf(work)}.dice`,
      ...plain,
      students: roster || names || (typed ? list : students),
      vary: Object.fromEntries(Object.entries(filled(vary)).map(([name, text]) => [name, valuesList(text)])),
      require: { ...require, ...filled(Object.fromEntries(asked.filter(({ range }) => range).map(({ answer, range }) => [answer, range]))) },
      ...others,
      questions: asked.map(({ range, ...rest }) => filled(rest)),
    }),
    files: { ...work.plans.files, ...(typed && { [list]: textToBase64(students) }) },
  };
}

/** What to open for a worksheet's tree, but for its rules. `last` takes a path to a file's name. */
export function fromHomework({ students, vary = {}, questions, require, title, introduction, wording, distinct, trials, seed, ...others }, last) {
  const ranges = Object.assign({}, ...listOf(require));
  const asked = listOf(questions).map(lowerKeys).map((one) => {
    const range = ranges[one.answer];
    delete ranges[one.answer];
    return { ...one, range };
  });
  const whom = Array.isArray(students) ? { names: students, students: students.join('\n') }
    : /^[\d,_]+$/.test(students) ? { students: students.replace(/\D/g, '') }
      : { students: '', roster: last(students) };
  const ownVary = Object.fromEntries(Object.entries(vary).map(([name, values]) => [name, valuesText(values)]));
  return {
    tab: 'homework',
    plans: { homework: { title, introduction, wording, ...whom, vary: ownVary, distinct, questions: asked, require: ranges, trials, seed, others } },
  };
}

function classFields(work, plan, { changed, reshaped }) {
  if (plan.roster) {
    return element('div', { class: 'tools' },
      element('span', {}, plan.roster in (work.plans.files ?? {}) ? `The class is in ${plan.roster}.` : `${plan.roster} was not opened with this homework.`),
      button('Use another list', () => {
        delete work.plans.files?.[plan.roster];
        delete plan.roster;
        reshaped('students');
      }, { id: 'students' }));
  }
  const retyped = () => {
    // Names that came as a list stay one: in a spreadsheet's text, a comma would part them.
    plan.names &&= !/\t/.test(plan.students) && /\p{L}/u.test(plan.students) && plan.students.split('\n').map((name) => name.trim()).filter(Boolean);
    changed();
  };
  return [
    labelled('Class list', box(plan, 'students', retyped, { id: 'students', rows: 4 }),
      'A name a line, or pasted from a spreadsheet. Or just a number of sheets.'),
    fileButton('Choose a file of names…', '.csv,.tsv,.txt,.xlsx', telling(async (file) => {
      work.plans.files = { ...work.plans.files, [file.name]: await readBase64(file) };
      plan.roster = file.name;
      reshaped('students');
    })),
  ];
}

function varyFields({ vary }, inputs, { changed, reshaped }) {
  const own = (name) => Object.keys(vary).find((key) => key.toLowerCase() === name.toLowerCase()) ?? name;
  const gone = Object.keys(filled(vary)).filter((key) => !inputs.some(({ name }) => own(name) === key));
  return [
    inputs.length === 0 && element('p', { class: 'conditions' },
      'Every sheet will be the same. To vary a number, give it a name in the rules, as in ', element('code', {}, 'input n = 3'),
      ', and write that name in its place.'),
    [...inputs.map((input) => ({ ...input, name: own(input.name) })), ...gone.map((name) => ({ name }))].map(({ name, standard, sweep }, at) =>
      element('div', { class: 'row' },
        labelled(name, box(vary, name, changed, { id: `vary-${at}`, placeholder: standard && `${standard} for everyone` })),
        sweep && button(`Use ${sweep}`, () => {
          vary[name] = sweep;
          reshaped(`vary-${at}`);
        }, { 'aria-label': `Vary ${name} over ${sweep}` }))),
  ];
}

function questionFields(one, at, { questions }, { changed, reshaped }) {
  const id = (part) => ({ id: `question-${at}-${part}` });
  return element('div', { class: 'question' },
    labelled(`Question ${at + 1}`, box(one, 'ask', changed, { ...id('ask'), rows: 2 }), at === 0 && 'An input’s name in braces, such as {n}, becomes each pupil’s own number.'),
    labelled('Rollbook answers it from', box(one, 'answer', changed, { ...id('answer'), class: 'code', list: 'own-questions', placeholder: 'chance of win' })),
    element('details', {}, element('summary', {}, 'Form, points and room'), element('div', { class: 'fields' },
      labelled('Answer as', choice(one, 'form', FORMS, changed, id('form'))),
      labelled('Decimal places', box(one, 'decimals', changed, { ...id('decimals'), inputmode: 'numeric' })),
      labelled('Points', box(one, 'points', changed, { ...id('points'), inputmode: 'decimal', placeholder: 1 })),
      labelled('Lines for working', box(one, 'space', changed, { ...id('space'), inputmode: 'numeric' })),
      labelled('Only answers within', box(one, 'range', changed, { ...id('range'), placeholder: '20%..80%' }))),
    labelled('Or, for a written answer, a model one', box(one, 'written', changed, { ...id('written'), rows: 2 }), 'It goes in the key, and you mark this question yourself.')),
    questions.length > 1 && button('Remove', () => {
      questions.splice(at, 1);
      reshaped('add-question');
    }, { 'aria-label': `Remove question ${at + 1}` }));
}

function markingFields(work, { changed, reshaped }) {
  const answers = handedIn.get(work);
  if (!answers) {
    return fileButton('Choose the class’s answers…', '.csv,.tsv,.txt,.xlsx', telling(async (file) => {
      handedIn.set(work, { name: file.name, bytes: await readBase64(file), columns: '' });
      reshaped('answers-file');
    }), { id: 'answers-file' });
  }
  return [
    labelled('Columns', box(answers, 'columns', changed, { id: 'columns', placeholder: 'as found' }), 'Only if they were misread: name=B, 1=E, 2=F'),
    button(`Put ${answers.name} away`, () => {
      handedIn.delete(work);
      reshaped('answers-file');
    }, { id: 'answers-file' }),
  ];
}

function form(work, review, calls) {
  const plan = work.plans.homework ?? start(review);
  const writing = (call) => (focus) => {
    work.plans.homework = plan;
    call(focus);
  };
  const own = { changed: writing(calls.changed), reshaped: writing(calls.reshaped) };
  const group = (legend, ...fields) => element('fieldset', {}, element('legend', {}, legend), fields);
  const marking = handedIn.has(work);
  return [
    element('details', { class: 'setting', ...(!marking && { open: '' }) }, element('summary', {}, 'The homework'),
      group('Who', classFields(work, plan, own)),
      group('What varies', varyFields(plan, review.inputs, own)),
      group('Questions',
        element('datalist', { id: 'own-questions' }, review.questions.map(({ answer }) => element('option', { value: answer }))),
        plan.questions.map((one, at) => questionFields(one, at, plan, own)),
        button('Add a question', () => {
          plan.questions.push(question(review.questions.find((offered) => plan.questions.every(({ answer }) => answer !== offered.answer))));
          own.reshaped(`question-${plan.questions.length - 1}-ask`);
        }, { id: 'add-question' })),
      element('details', {}, element('summary', {}, 'Title, wording and seed'),
        labelled('Title', box(plan, 'title', own.changed, { id: 'title', placeholder: review.title })),
        labelled('Introduction', box(plan, 'introduction', own.changed, { id: 'introduction', rows: 2 })),
        labelled('The rules in your own words', box(plan, 'wording', own.changed, { id: 'wording', rows: 3 })),
        element('div', { class: 'fields' },
          labelled('Pupils’ numbers', choice(plan, 'distinct', SHARING, own.changed, { id: 'distinct' })),
          labelled('Trials, if they simulate', box(plan, 'trials', own.changed, { id: 'trials', inputmode: 'numeric' })),
          labelled('Seed', box(plan, 'seed', own.changed, { id: 'seed', inputmode: 'numeric' }), 'The same one gives the same sheets.'))),
      otherKeys(plan.others, own.reshaped, 'add-question'),
      otherKeys(plan.require, own.reshaped, 'add-question'),
      saveButton(work, 'homework', () => {
        work.plans.homework = plan;
        return parts(work);
      })),
    group('Marking', markingFields(work, own)),
  ];
}

function task(work, { rules }) {
  const plan = work.plans.homework;
  if (!plan?.students.trim() && !plan?.roster) {
    return { hint: 'Paste your class list, and the sheets, the key and the quiz appear here.' };
  }
  if (plan.roster && !(plan.roster in (work.plans.files ?? {}))) {
    return { hint: `Choose “Use another list”, and give ${plan.roster} again.` };
  }
  const request = { rules, name: nameOf(work), ...parts(work) };
  const answers = handedIn.get(work);
  return answers ? { route: 'marks', request: { ...request, answers } } : { route: 'sheets', request };
}

export const HOMEWORK = { name: 'homework', label: 'Homework', form, task };

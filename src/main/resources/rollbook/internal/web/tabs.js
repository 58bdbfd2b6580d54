// What to do with the rules. A tab has a form, which writes in the work's plans, and a task, whose answer is a document.
import { byId, element, fill } from './dom.js';
import { FIT } from './fit.js';
import { HOMEWORK } from './homework.js';
import { VARIANTS } from './variants.js';

const ODDS = {
  name: 'odds',
  label: 'Odds',
  form: () => [],
  task: (work, request) => ({ route: 'show', request }),
};

const TABS = [ODDS, VARIANTS, HOMEWORK, FIT];
const STEPS = { ArrowLeft: TABS.length - 1, ArrowRight: 1 };

export const tabOf = (work) => TABS.find(({ name }) => name === work.tab) ?? ODDS;

export function startTabs(choose) {
  fill(byId('tabs'), TABS.map(({ name, label }, at) => element('button', {
    id: `tab-${name}`,
    role: 'tab',
    'aria-controls': 'panel',
    onclick: () => choose(name),
    onkeydown: ({ key }) => {
      if (key in STEPS) {
        const next = TABS[(at + STEPS[key]) % TABS.length].name;
        byId(`tab-${next}`).focus();
        choose(next);
      }
    },
  }, label)));
}

/** The form needs a review of sound rules, and calls `changed` after each change. */
export function showTab(work, review, changed) {
  const tab = tabOf(work);
  for (const { name } of TABS) {
    byId(`tab-${name}`).setAttribute('aria-selected', name === tab.name);
    byId(`tab-${name}`).tabIndex = name === tab.name ? 0 : -1;
  }
  document.body.dataset.tab = tab.name;
  byId('panel').setAttribute('aria-labelledby', `tab-${tab.name}`);
  const focused = byId('form').contains(document.activeElement) && document.activeElement.id;
  const redraw = (focus) => {
    fill(byId('form'), review && tab.form(work, review, { changed, reshaped }));
    byId(focus)?.focus();
  };
  const reshaped = (focus) => {
    redraw(focus);
    changed();
  };
  redraw(focused);
}

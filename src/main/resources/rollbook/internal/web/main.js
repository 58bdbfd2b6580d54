// Joins the parts of the page, and decides what it opens with.
import { ask } from './compute.js';
import { drawConvergence } from './converge.js';
import { byId, element, showDialog } from './dom.js';
import { startDownloads } from './downloads.js';
import { drafts, freshSeed, isStored, lastInTab, save, workFrom } from './drafts.js';
import { Editor } from './editor.js';
import { known } from './files.js';
import { fromFragment, isLink } from './link.js';
import { Live } from './live.js';
import { listChoices, startMenus } from './menus.js';
import { notify, telling, withdraw } from './notices.js';
import { planned, workIn } from './opening.js';
import { askForLink, share } from './share.js';
import { stage } from './stage.js';
import { STARTER } from './starter.js';
import { recall, remember } from './storage.js';
import { drawStory } from './story.js';
import { startTabs } from './tabs.js';
import { startTheme } from './theme.js';

const SERVED = 'rollbook.served';
const RETRY_MILLIS = 2500;

let work = null;
const editor = new Editor((rules) => {
  work.rules = rules;
  withdraw('kept', 'action');
  live.rulesChanged();
});
const live = new Live(editor, () => save(work));

function open(source) {
  withdraw('kept', 'action');
  if (work?.id && work.id !== source.id && isStored(work.id)) {
    notify('kept', 'What you typed before is kept, under Open.');
  }
  editor.open(source.rules);
  work = workFrom({ ...source, rules: editor.text });
  byId('mode').value = work.mode;
  live.open(work);
}

const openFragment = telling(async (fragment) => open(await fromFragment(fragment)));

const openFiles = telling(async (files) => files.length > 0 && open(await workIn(files)));

async function followLink() {
  const fragment = location.hash;
  if (isLink(fragment)) {
    // A reload must show later edits, not the link again.
    history.replaceState(null, '', location.href.replace(/#.*/, ''));
    await openFragment(fragment);
  }
}

function change(settings) {
  Object.assign(work, settings);
  live.settingsChanged();
}

function connectControls() {
  byId('roll').onclick = () => stage('One roll', 'roll', { ...live.settings, seed: freshSeed() }, drawStory);
  byId('converge').onclick = () => stage('Converging', 'show', { ...live.settings, format: 'frames' }, drawConvergence, true);
  byId('reseed').onclick = () => change({ seed: freshSeed() });
  byId('mend').onclick = telling(async () => {
    const before = work.rules;
    const { rules } = await ask('mend', { rules: before });
    if (work.rules === before) {
      editor.apply([{ start: 0, end: before.length, text: rules }]);
    }
  });
  byId('stop').onclick = () => live.stop();
  byId('mode').onchange = () => change({ mode: byId('mode').value });
  byId('share').onclick = telling(() => share(live.settings));
  byId('open-new').onclick = () => open({ rules: STARTER });
  byId('open-file').onclick = () => byId('file').click();
  byId('open-link').onclick = () => setTimeout(askForLink, 0, openFragment);
  byId('open-licences').hidden = !byId('licences');
  byId('open-licences').onclick = () => setTimeout(showDialog, 0, 'Licences', element('pre', { tabindex: 0 }, byId('licences').textContent));
  byId('file').onchange = ({ target }) => {
    openFiles([...target.files]);
    target.value = '';
  };
  // Left to itself, the browser would leave the page for a dropped file.
  const hasFiles = ({ dataTransfer }) => dataTransfer.types.includes('Files');
  window.addEventListener('dragover', (event) => hasFiles(event) && event.preventDefault());
  window.addEventListener('drop', (event) => {
    if (hasFiles(event)) {
      event.preventDefault();
      openFiles([...event.dataTransfer.files]);
    }
  });
  window.onhashchange = followLink;
}

/** Asks until there is an answer. A server that is down is reported where the results would be. */
async function begin(typedBefore) {
  let start;
  try {
    start = await ask('start');
  } catch ({ passing }) {
    return passing && setTimeout(begin, RETRY_MILLIS, typedBefore);
  }
  const { file, games, recipes, plans, phrases, mostBytes } = start;
  Object.assign(known, { games, mostBytes });
  editor.completeWith(phrases);
  listChoices('recipes', 'Recipes to start from', recipes, open);
  listChoices('games', 'Shipped games', file ? [file, ...games] : games, open);
  listChoices('plans', 'Shipped changes and homework', plans, telling(async ({ name, rules }) => open(await planned(rules, name))));
  // The served file opens once in a tab, so that a reload keeps the edits.
  if (file && recall('sessionStorage', SERVED) !== file.rules && work.rules === typedBefore) {
    remember('sessionStorage', SERVED, file.rules);
    open(file);
  }
  return true;
}

document.documentElement.dataset.started = '';
startTheme();
startMenus(open, () => work.id);
startTabs((tab) => {
  work.tab = tab;
  live.tabChanged();
});
startDownloads(() => work, live);
connectControls();
open(lastInTab() ?? drafts()[0] ?? { rules: STARTER });
begin(work.rules).then(followLink);

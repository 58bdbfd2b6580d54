// Joins the parts of the page, and decides what it opens with.
import { drawConvergence } from './converge.js';
import { byId } from './dom.js';
import { drafts, freshSeed, isStored, lastInTab, save, workFrom } from './drafts.js';
import { Editor } from './editor.js';
import { download, readRules } from './files.js';
import { fromFragment, isLink } from './link.js';
import { Live } from './live.js';
import { listChoices, startMenus } from './menus.js';
import { notify, telling, withdraw } from './notices.js';
import { produce, start } from './server.js';
import { share } from './share.js';
import { stage } from './stage.js';
import { STARTER } from './starter.js';
import { recall, remember } from './storage.js';
import { drawStory } from './story.js';
import { startTheme } from './theme.js';

const SERVED = 'rollbook.served';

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

async function openLink() {
  const fragment = location.hash;
  if (isLink(fragment)) {
    // A reload must show later edits, not the link again.
    history.replaceState(null, '', '/');
    open(await fromFragment(fragment));
  }
}

function change(settings) {
  Object.assign(work, settings);
  live.settingsChanged();
}

function connectControls() {
  byId('roll').onclick = () => stage('One roll', 'roll', { ...live.request, seed: freshSeed() }, drawStory);
  byId('converge').onclick = () => stage('Converging', 'show', { ...live.request, format: 'frames' }, drawConvergence);
  byId('reseed').onclick = () => change({ seed: freshSeed() });
  byId('mode').onchange = () => change({ mode: byId('mode').value });
  byId('share').onclick = telling(() => share(live.request));
  byId('open-new').onclick = () => open({ rules: STARTER });
  byId('open-file').onclick = () => byId('file').click();
  byId('download-rules').onclick = () => download(`${work.name || 'rules'}.dice`, new Blob([work.rules]));
  for (const button of document.querySelectorAll('[data-format]')) {
    const { format } = button.dataset;
    button.onclick = telling(async () => download(`${work.name || 'rules'}.${format}`, await produce({ ...live.request, format })));
  }
  window.onhashchange = telling(openLink);
}

async function begin() {
  const { file, games, phrases, mostBytes } = await start();
  editor.completeWith(phrases);
  listChoices('games', 'Shipped games', file ? [file, ...games] : games, open);
  byId('file').onchange = telling(async ({ target }) => {
    const [chosen] = target.files;
    target.value = '';
    open(await readRules(chosen, mostBytes));
  });
  // The served file opens once in a tab, so that a reload keeps the edits.
  if (file && recall('sessionStorage', SERVED) !== file.rules) {
    remember('sessionStorage', SERVED, file.rules);
    open(file);
  }
}

startTheme();
startMenus(open, () => work.id);
connectControls();
open(lastInTab() ?? drafts()[0] ?? { rules: STARTER });
await telling(begin)();
await telling(openLink)();

// Saves a tab's plan as the YAML that the command line takes, with the files that it names.
import { ask } from './compute.js';
import { element, showDialog } from './dom.js';
import { download, fromBase64, known, nameOf, stem } from './files.js';
import { button } from './form.js';
import { telling } from './notices.js';

/** `parts` gives the `plan`, and any `files` of its own in Base64. */
export const saveButton = (work, kind, parts) => button('Save…', telling(async () => {
  const name = nameOf(work);
  const { plan, files = work.plans.files ?? {} } = parts();
  const { yaml } = await ask('write', { plan });
  const all = [
    [`${name}-${kind}.yaml`, yaml],
    ...(known.games.some((game) => game.name === name) ? [] : [[`${name}.dice`, work.rules]]),
    ...Object.entries(files).filter(([file]) => yaml.includes(stem(file))).map(([file, bytes]) => [file, fromBase64(bytes)]),
  ];
  if (all.length === 1) {
    download(...all[0]);
  } else {
    showDialog('Save',
      element('p', {}, 'Keep these files in one folder, under these names. To go on another day, choose them together under Open.'),
      all.map(([file, content]) => button(file, () => download(file, content), { class: 'primary' })));
  }
}), { id: 'save-plan' });

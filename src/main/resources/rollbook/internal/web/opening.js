// Turns files that were chosen together into work to open.
import { ask } from './compute.js';
import { known, readBase64, readText, stem } from './files.js';
import { fromHomework } from './homework.js';
import { fromExperiment } from './variants.js';

const isYaml = ({ name }) => /\.ya?ml$/i.test(name);

/** Throws an error whose message is for the reader. */
export async function workIn(chosen) {
  const yaml = chosen.find(isYaml);
  if (yaml) {
    return planned(await readText(yaml), yaml.name, chosen.filter((file) => file !== yaml));
  }
  const file = chosen.find(({ name }) => /\.dice$/i.test(name)) ?? chosen[0];
  if (/\.(csv|tsv|xlsx?)$/i.test(file.name)) {
    throw new Error(`${file.name} is a spreadsheet, not rules. Give it to Homework or to Check rolls.`);
  }
  return { name: stem(file.name), rules: await readText(file) };
}

/** A YAML file names others by their paths; a browser knows only the last part of each. */
export async function planned(yaml, yamlName, others = []) {
  const { plan: { rules: named, ...plan } } = await ask('read', { yaml, name: yamlName });
  const last = (path) => String(path).replace(/^.*[/\\]/, '');
  const wanted = last([named ?? 'rules.dice'].flat()[0]).replace(/(\.dice)?$/i, '.dice');
  const file = others.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  const rules = file ? await readText(file) : known.games.find(({ name }) => name === stem(wanted).toLowerCase())?.rules;
  if (rules === undefined) {
    throw new Error(`${yamlName} needs ${wanted}. Choose the two files together.`);
  }
  const files = Object.fromEntries(await Promise.all(others.filter((other) => other !== file)
    .map(async (other) => [other.name, await readBase64(other)])));
  const work = 'students' in plan ? fromHomework(plan, last) : fromExperiment(Array.isArray(named) ? { ...plan, rules: named.slice(1).map(last) } : plan);
  return { ...work, name: file ? stem(file.name) : stem(wanted).toLowerCase(), rules, plans: { files, ...work.plans } };
}

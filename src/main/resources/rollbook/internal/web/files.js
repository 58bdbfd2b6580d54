// Reads and writes files on the reader's own computer.
import { element } from './dom.js';

const DOWNLOAD_MILLIS = 60_000;

/** Throws an error whose message is for the reader. */
export async function readRules(file, mostBytes) {
  if (file.size > mostBytes) {
    throw new Error(`${file.name} is larger than the playground’s limit of ${mostBytes / 1024} KB.`);
  }
  try {
    const rules = new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer());
    return { name: file.name.replace(/\.[^.]*$/, ''), rules };
  } catch {
    throw new Error(`${file.name} is not plain UTF-8 text. Open it in your editor and save it as UTF-8.`);
  }
}

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLIS);
}

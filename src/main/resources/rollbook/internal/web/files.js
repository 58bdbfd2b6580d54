// Reads and writes files on the reader's own computer.
import { element } from './dom.js';

const DOWNLOAD_MILLIS = 60_000;
const MOST_TABLE_BYTES = 2 << 20;

/** What the program said at the start: its games, and the size of rules that it takes. */
export const known = { games: [], mostBytes: 1 << 20 };

export const stem = (fileName) => fileName.replace(/\.[^.]*$/, '');

/**
 * What the work's files are called. A YAML file that has lost its rules falls back on the shipped
 * game of their name, so other rules never take such a name.
 */
export function nameOf({ name, title, rules }) {
  const words = (title || rules.replace(/#.*/g, '').trim().split('\n')[0]).toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['dice'];
  const own = name || words.slice(0, 6).join('-').slice(0, 60);
  return known.games.some((game) => game.name === own.toLowerCase() && game.rules !== rules) ? `my-${own}` : own;
}

async function bytesOf(file, mostBytes) {
  if (file.size > mostBytes) {
    throw new Error(`${file.name} is larger than the playground’s limit of ${mostBytes / 1024} KB.`);
  }
  return new Uint8Array(await file.arrayBuffer());
}

/** This and the next throw an error whose message is for the reader. */
export async function readText(file) {
  const bytes = await bytesOf(file, known.mostBytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${file.name} is not plain UTF-8 text. Open it in your editor and save it as UTF-8.`);
  }
}

/** A class list or a file of answers, as it is: the kernel knows its formats. */
export const readBase64 = async (file) => toBase64(await bytesOf(file, MOST_TABLE_BYTES));

export const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));

export const fromBase64 = (text) => Uint8Array.from(atob(text), (one) => one.charCodeAt(0));

export const textToBase64 = (text) => toBase64(new TextEncoder().encode(text));

export function download(name, content) {
  const href = URL.createObjectURL(content instanceof Blob ? content : new Blob([content], { type: 'application/octet-stream' }));
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLIS);
}

// The page's one way to ask. rollbook.html carries the kernel and computes by itself; a served page asks its server.
import { byId } from './dom.js';
import { Failure } from './failure.js';
import { callServer } from './server.js';
import { callWorker } from './workers.js';

export const standsAlone = byId('kernel') !== null;

/** The answer's text. `onInterim` takes the figures so far; aborting the signal stops the work. */
export async function askForText(route, request = {}, signal = undefined, onInterim = () => {}) {
  const { status, text } = await (standsAlone ? callWorker : callServer)(route, request, signal,
    (interim) => onInterim(JSON.parse(interim)));
  signal?.throwIfAborted();
  if (status !== 200) {
    throw new Failure(JSON.parse(text).problems, status === 503);
  }
  return text;
}

// For the conformance test and the benchmark.
globalThis.askRollbook = askForText;

export const ask = async (...call) => JSON.parse(await askForText(...call));

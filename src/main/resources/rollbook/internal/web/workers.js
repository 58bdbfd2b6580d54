// Computes in web workers, a request to each. A worker cannot be interrupted, so to cancel is to end it.
import { byId } from './dom.js';
import { Failure, problem } from './failure.js';

const MOST_IDLE = 2;

/** A warm worker is worth waiting this long for, when its answer is no longer wanted. */
const GRACE_MILLIS = 250;

const idle = [];
let parts;

async function unpack() {
  const packed = atob(byId('kernel').textContent);
  const bytes = new Uint8Array(packed.length);
  for (let at = 0; at < bytes.length; at++) {
    bytes[at] = packed.charCodeAt(at);
  }
  const unzipped = new Response(bytes).body.pipeThrough(new DecompressionStream('gzip'));
  return {
    script: URL.createObjectURL(new Blob([byId('worker').textContent], { type: 'text/javascript' })),
    kernel: new Uint8Array(await new Response(unzipped).arrayBuffer()),
  };
}

async function hire() {
  const { script, kernel } = await (parts ??= unpack());
  if (idle.length > 0) {
    return idle.pop();
  }
  const worker = new Worker(script);
  worker.postMessage({ kernel });
  return worker;
}

function explain({ name, message }) {
  if (name === 'CompileError' || name === 'ReferenceError') {
    return problem('browser', byId('too-old').textContent);
  }
  if (/call stack|too much recursion/i.test(message)) {
    return problem('limit', 'These rules are nested more deeply than this browser’s limit.',
      'Split a long line into several, each of which names a part.');
  }
  if (/memory|allocation|too large|array length/i.test(message)) {
    return problem('limit', 'This needs more than this browser’s limit of memory.', 'Ask for less at once.');
  }
  return problem('failure', `Rollbook has met a fault of its own (${message}).`, 'Please report it, with the rules.');
}

export async function callWorker(route, request, signal, onInterim) {
  const worker = await hire().catch((error) => {
    throw new Failure([explain(error)]);
  });
  return new Promise((resolve, reject) => {
    let dismissal;
    const abort = () => {
      dismissal = setTimeout(() => worker.terminate(), GRACE_MILLIS);
      reject(signal.reason);
    };
    const finish = (sound) => {
      clearTimeout(dismissal);
      signal?.removeEventListener('abort', abort);
      if (sound && idle.length < MOST_IDLE) {
        idle.push(worker);
      } else {
        worker.terminate();
      }
    };
    // After a crash, the kernel may have been left half-way through changing what it keeps.
    const crash = (error) => {
      finish(false);
      reject(new Failure([explain(error)]));
    };
    worker.onerror = ({ message }) => crash({ message: message ?? 'a worker could not be started' });
    worker.onmessage = ({ data }) => {
      if (data.crash) {
        crash(data.crash);
      } else if (data.last) {
        finish(true);
        resolve(data);
      } else if (!signal?.aborted) {
        onInterim(data.text);
      }
    };
    if (signal?.aborted) {
      finish(true);
      reject(signal.reason);
    } else {
      signal?.addEventListener('abort', abort);
      worker.postMessage({ route, request: JSON.stringify(request) });
    }
  });
}

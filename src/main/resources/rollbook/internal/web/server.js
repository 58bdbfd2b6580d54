// Computes through `rollbook serve`. Aborting a call closes its connection, which stops its work.
import { Failure, problem } from './failure.js';

const UNREACHABLE = problem('unreachable',
  'The playground’s server does not answer. You can go on typing, and download your rules.',
  'For results, start `rollbook serve` again.');

export async function callServer(route, request, signal, onInterim) {
  try {
    const response = await fetch(`/api/${route}`, route === 'start' ? { signal } : {
      method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(request), signal,
    });
    if (!response.headers.get('Content-Type').includes('ndjson')) {
      return { status: response.status, text: await response.text() };
    }
    // Figures come a line at a time, and the status went out with the first.
    const text = await lastLine(response, onInterim);
    return { status: text.startsWith('{"problems"') ? 422 : 200, text };
  } catch {
    signal?.throwIfAborted();
    throw new Failure([UNREACHABLE], true);
  }
}

async function lastLine(response, onInterim) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    rest += read.value;
    const end = rest.lastIndexOf('\n');
    if (end >= 0) {
      onInterim(rest.slice(rest.lastIndexOf('\n', end - 1) + 1, end));
      rest = rest.slice(end + 1);
    }
  }
  return rest;
}

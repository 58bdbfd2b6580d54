// Calls the server. Aborting a call closes its connection, which stops its work.

/** Why a call has no answer. It is passing if the same call may succeed later. */
export class Failure extends Error {
  constructor(problems, passing) {
    super([problems[0].message, ...problems[0].fixes].join(' '));
    this.problems = problems;
    this.passing = passing;
  }
}

const UNREACHABLE = {
  severity: 'error',
  message: 'The playground’s server does not answer. You can go on typing, and download your rules.',
  fixes: ['For results, start `rollbook serve` again.'],
};

async function call(route, options, read) {
  try {
    const response = await fetch(`/api/${route}`, options);
    if (!response.ok) {
      throw new Failure((await response.json()).problems, response.status === 503);
    }
    return await read(response);
  } catch (error) {
    throw error instanceof Failure ? error : new Failure([UNREACHABLE], true);
  }
}

const posting = (request, signal) => ({
  method: 'POST',
  headers: { 'Content-Type': 'application/json' },
  body: JSON.stringify(request),
  signal,
});

export const start = () => call('start', {}, (response) => response.json());

export const ask = (route, request, signal) =>
  call(route, posting(request, signal), (response) => response.json());

export const produce = (request) => call('run', posting(request), (response) => response.blob());

// Why a request has no answer.

/** It is passing if the same request may succeed later. */
export class Failure extends Error {
  constructor(problems, passing = false) {
    super([problems[0].message, ...problems[0].fixes].join(' '));
    this.problems = problems;
    this.passing = passing;
  }
}

export const problem = (code, message, ...fixes) => ({ severity: 'error', code, message, fixes, place: null });

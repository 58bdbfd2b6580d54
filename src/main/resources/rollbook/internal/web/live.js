// Keeps the page in step with the rules: checks them, runs them, and drops whatever is out of date.
import { byId } from './dom.js';
import { showInputs, surviving } from './inputs.js';
import { listProblems } from './problems.js';
import { doubtReadBack, showReadBack } from './read-back.js';
import { clearResults, markFailed, markWorking, showResults } from './results.js';
import { Failure, ask } from './server.js';
import { closeStage } from './stage.js';

const TYPING_MILLIS = 180;
const SLIDING_MILLIS = 40;
const RETRY_MILLIS = 2500;

export class Live {
  #editor;
  #save;
  #work;
  #review = null;
  #inputs = [];
  #timer;
  #calls = new AbortController();

  constructor(editor, save) {
    this.#editor = editor;
    this.#save = save;
  }

  /** What the server needs to answer for the page as it stands. */
  get request() {
    const { rules, inputs, seed, mode } = this.#work;
    return { rules, inputs: Object.fromEntries(inputs), seed, mode };
  }

  open(work) {
    this.#work = work;
    this.#inputs = [];
    showInputs([]);
    this.#show([]);
    clearResults();
    this.rulesChanged(0);
  }

  rulesChanged(delay = TYPING_MILLIS) {
    this.#review = null;
    doubtReadBack();
    this.settingsChanged(delay);
  }

  settingsChanged(delay = SLIDING_MILLIS) {
    this.#calls.abort();
    this.#calls = new AbortController();
    closeStage();
    markWorking();
    enable('#converge, [data-format]', false);
    this.#save();
    this.#schedule(delay);
  }

  #schedule(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#refresh(this.#calls.signal), delay);
  }

  async #refresh(signal) {
    try {
      if (!this.#review) {
        const review = await ask('check', { rules: this.#work.rules }, signal);
        signal.throwIfAborted();
        this.#reviewed(review);
      }
      enable('#roll', this.#review.sound);
      enable('#reseed', this.#review.sound && this.#work.mode !== 'exact');
      if (!this.#review.sound) {
        throw new Failure(this.#review.problems, false);
      }
      const run = await ask('show', { ...this.request, format: 'page' }, signal);
      signal.throwIfAborted();
      this.#show(run.problems);
      showResults(run);
      enable('[data-format]', !run.partial);
      enable('#converge', this.#work.mode !== 'exact');
    } catch (error) {
      if (!signal.aborted) {
        this.#failed(error);
      }
    }
  }

  #reviewed(review) {
    this.#review = review;
    this.#editor.colour(review.highlights);
    this.#show(review.problems);
    showReadBack(review);
    if (review.sound) {
      this.#work.title = review.title;
      this.#work.inputs = surviving(this.#work.inputs, review.inputs, this.#inputs);
      this.#inputs = review.inputs;
      showInputs(review.inputs, this.#work.inputs, () => this.settingsChanged());
      this.#save();
    }
  }

  #failed(error) {
    markFailed();
    if (!(error instanceof Failure)) {
      throw error;
    }
    this.#show(error.problems);
    if (error.passing) {
      this.#schedule(RETRY_MILLIS);
    }
  }

  #show(problems) {
    this.#editor.underline(problems);
    listProblems(problems, (place) => this.#editor.goTo(place));
  }
}

function enable(selector, enabled) {
  document.querySelectorAll(selector).forEach((control) => {
    control.disabled = !enabled;
  });
}

// Keeps the page in step with the rules: checks them, does the open tab's work, and drops whatever is out of date.
import { ask } from './compute.js';
import { byId, enable } from './dom.js';
import { Failure } from './failure.js';
import { showInputs, surviving } from './inputs.js';
import { clearOutput, markFailed, markGrowing, markStopped, markWorking, showHint, showOutput } from './output.js';
import { listProblems } from './problems.js';
import { doubtReadBack, showReadBack } from './read-back.js';
import { closeStage } from './stage.js';
import { showTab, tabOf } from './tabs.js';

const TYPING_MILLIS = 180;
const SLIDING_MILLIS = 40;
const RETRY_MILLIS = 2500;

export class Live {
  #editor;
  #save;
  #work;
  #review = null;
  /** The last review of rules that had no error. */
  #sound = null;
  #timer;
  #calls = new AbortController();

  constructor(editor, save) {
    this.#editor = editor;
    this.#save = save;
  }

  /** The rules as they stand, and how to run them. */
  get settings() {
    const { rules, inputs, seed, mode } = this.#work;
    return { rules, inputs: Object.fromEntries(inputs), seed, mode };
  }

  /** The open tab's route and request, or else its hint of what it still needs. */
  get task() {
    return tabOf(this.#work).task(this.#work, this.settings);
  }

  open(work) {
    this.#work = work;
    this.#sound = null;
    showInputs([]);
    this.#show([]);
    clearOutput();
    this.#drawTab();
    this.rulesChanged(0);
  }

  tabChanged() {
    clearOutput();
    this.#drawTab();
    this.settingsChanged(0);
  }

  rulesChanged(delay = TYPING_MILLIS) {
    this.#review = null;
    doubtReadBack();
    this.settingsChanged(delay);
  }

  settingsChanged(delay = SLIDING_MILLIS) {
    this.#cancel();
    closeStage();
    markWorking();
    enable('#converge', false);
    this.#save();
    this.#schedule(delay);
  }

  stop() {
    this.#cancel();
    markStopped();
  }

  #cancel() {
    clearTimeout(this.#timer);
    this.#calls.abort();
    this.#calls = new AbortController();
  }

  #schedule(delay) {
    this.#timer = setTimeout(() => this.#refresh(this.#calls.signal), delay);
  }

  #drawTab() {
    showTab(this.#work, this.#sound, () => this.settingsChanged(TYPING_MILLIS));
  }

  async #refresh(signal) {
    try {
      if (!this.#review) {
        this.#reviewed(await ask('check', { rules: this.#work.rules }, signal));
      }
      enable('#roll', this.#review.sound);
      enable('#reseed', this.#review.sound && this.#work.mode !== 'exact');
      if (!this.#review.sound) {
        throw new Failure(this.#review.problems);
      }
      this.#show(this.#review.problems);
      const { route, request, hint } = this.task;
      if (hint) {
        showHint(hint);
        return;
      }
      const answer = await ask(route, request, signal, markGrowing);
      this.#show(answer.problems);
      showOutput(answer);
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
    showReadBack(review);
    byId('mend').hidden = !review.mendable;
    if (review.sound) {
      this.#work.title = review.title;
      this.#work.inputs = surviving(this.#work.inputs, review.inputs, this.#sound?.inputs ?? []);
      this.#sound = review;
      showInputs(review.inputs, this.#work.inputs, () => this.settingsChanged());
      this.#drawTab();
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
    listProblems(problems, this.#editor);
  }
}

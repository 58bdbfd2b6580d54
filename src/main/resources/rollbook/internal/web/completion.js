// Offers the server's phrases, and the names in the text, for what stands before the cursor.

const WORD_START = /(?<![\p{L}\p{N}_])[\p{L}\p{N}_]/gu;
const LONGEST_PHRASE = 40;

export class Completion {
  phrases = [];
  #names = [];
  #view;

  constructor(view) {
    this.#view = view;
    view.on('inputRead', (_, change) => {
      if (change.origin === '+input' && !view.state.completionActive) {
        this.offer(false);
      }
    });
  }

  /** Takes the names of a text that has just been coloured. */
  update(names) {
    this.#names = names;
    if (this.#inProse()) {
      this.#view.closeHint();
    }
  }

  /** Tab and Enter keep their usual jobs, unless the list was asked for or moved in. */
  offer(asked) {
    const choosing = (state) => document.body.classList.toggle('choosing', state);
    let chosen = choosing(asked);
    const move = (step) => (_, list) => {
      list.moveFocus(chosen ? step : Math.min(step, 0));
      chosen = choosing(true);
    };
    const take = (_, list) => {
      if (chosen) {
        return list.pick();
      }
      list.close();
      return CodeMirror.Pass;
    };
    this.#view.showHint({
      hint: () => this.#matches(asked),
      completeSingle: false,
      customKeys: { Up: move(-1), Down: move(1), Tab: take, Enter: take, Esc: (_, list) => list.close() },
    });
  }

  #inProse() {
    return this.#view.findMarksAt(this.#view.getCursor())
      .some(({ className }) => className === 'is-comment' || className === 'is-text');
  }

  /** The longest run of words before the cursor that begins something; failing that, all if asked. */
  #matches(asked) {
    if (this.#inProse()) {
      return null;
    }
    const to = this.#view.getCursor();
    const before = this.#view.getLine(to.line).slice(0, to.ch);
    const known = [...new Set([...this.#names, ...this.phrases])];
    for (const { index } of before.matchAll(WORD_START)) {
      const typed = before.slice(index).toLowerCase();
      if (typed.length <= LONGEST_PHRASE && typed.length >= (asked ? 1 : 3)) {
        const list = known.filter((one) => one.length > typed.length && one.toLowerCase().startsWith(typed));
        if (list.length > 0) {
          return { list, from: CodeMirror.Pos(to.line, index), to };
        }
      }
    }
    return asked && !/\S$/.test(before) ? { list: known, from: to, to } : null;
  }
}

// The editor. What it colours and underlines comes from the kernel.
import { byId } from './dom.js';
import { Completion } from './completion.js';
import { describe } from './problems.js';

const FEWEST_COLUMNS = 58;
const MOST_COLUMNS = 80;

export class Editor {
  #view;
  #completion;
  #checked = null;
  #colours = [];
  #remarks = [];

  constructor(onEdit) {
    this.#view = CodeMirror(byId('editor'), {
      mode: null,
      lineNumbers: true,
      lineWrapping: true,
      dragDrop: false,
      screenReaderLabel: 'Rules',
      // Tab moves on to the next control, so that the keyboard is never trapped here.
      extraKeys: { Tab: false, 'Shift-Tab': false, 'Ctrl-Space': () => this.#completion.offer(true) },
    });
    this.#completion = new Completion(this.#view);
    this.#view.on('beforeChange', dropByteOrderMarks);
    this.#view.on('changes', () => onEdit(this.text));
    new ResizeObserver(() => this.#view.refresh()).observe(byId('editor'));
  }

  get text() {
    return this.#view.getValue();
  }

  /** Starts on another text, with no undo history. This is no edit. */
  open(text) {
    this.underline([]);
    const longest = text.split('\n').reduce((most, line) => Math.max(most, line.length), 0);
    byId('editor').style.setProperty('--columns', Math.max(FEWEST_COLUMNS, Math.min(MOST_COLUMNS, longest)));
    this.#view.swapDoc(CodeMirror.Doc(text.replaceAll('\uFEFF', ''), null));
    this.#view.refresh();
  }

  completeWith(phrases) {
    this.#completion.phrases = phrases;
  }

  colour(highlights) {
    const text = this.text;
    this.#checked = text;
    const names = highlights.filter(({ style }) => style === 'NAME');
    this.#view.operation(() => {
      this.#colours.forEach((mark) => mark.clear());
      this.#colours = highlights.map(({ start, end, style }) =>
        this.#mark(start, end, { className: `is-${style.toLowerCase()}`, inclusiveRight: style === 'COMMENT' }));
    });
    this.#completion.update(names.map(({ start, end }) => text.slice(start, end)));
  }

  underline(problems) {
    this.#view.operation(() => {
      this.#remarks.forEach((remark) => remark.clear());
      this.#remarks = problems.filter(({ place }) => place).flatMap((problem) => {
        const { start, end } = problem.place;
        // What is missing has no width, so the character before it is underlined.
        const from = start === end ? Math.max(0, start - 1) : start;
        return [
          this.#mark(from, end, { className: `underlined ${problem.severity}` }),
          this.#view.addLineWidget(this.#view.posFromIndex(start).line, describe(problem, this)),
        ];
      });
    });
  }

  /** Makes a fix's changes as one step, which Ctrl-Z takes back. Their places hold only in the text that was checked. */
  apply(changes) {
    if (this.text === this.#checked) {
      this.#view.operation(() => changes.toSorted((a, b) => a.start - b.start).reverse().forEach(({ start, end, text }) =>
        this.#view.replaceRange(text, this.#view.posFromIndex(start), this.#view.posFromIndex(end), 'fix')));
      this.#view.focus();
    }
  }

  goTo({ start, end }) {
    this.#view.focus();
    this.#view.setSelection(this.#view.posFromIndex(start), this.#view.posFromIndex(end));
    this.#view.scrollIntoView(null, 80);
  }

  #mark(start, end, options) {
    return this.#view.markText(this.#view.posFromIndex(start), this.#view.posFromIndex(end), options);
  }
}

/** The kernel drops them too, so its offsets would not fit a text that kept them. */
function dropByteOrderMarks(view, change) {
  if (change.update && change.text.some((line) => line.includes('\uFEFF'))) {
    change.update(null, null, change.text.map((line) => line.replaceAll('\uFEFF', '')));
  }
}

// The solver's first half: a grid to type or paste a puzzle into.

import { Refusal, api, find, findAll } from "../shared/kletka.js";
import { Newest, dropped } from "../shared/newest.js";
import { Board } from "./board.js";
import { character, elsewhere, layKeys, shifted, typedDigit } from "./keys.js";

/**
 * @typedef {{size: number, givens: number[], digits: number[], notes: number[][], symbols: string}} Entry
 * @typedef {object} Drawn
 * @property {Entry} entry
 * @property {string} puzzle
 * @property {string} picture
 * @property {string[]} labels
 * @property {string | null} problem
 * @property {import("./board.js").Layout} board
 */

const DRAFT = "kletka.sudoku.draft";

export class Editor {
  /** @type {Entry} */
  entry = { size: 9, givens: [], digits: [], notes: [], symbols: "" };
  /** @type {import("./keys.js").Key[]} */
  #keys = [];
  #newest = new Newest();
  #latest = Promise.resolve(true);
  #root = find("#editor", HTMLElement);
  #board = find("sudoku-board", Board);
  #size = find("#size", HTMLSelectElement);

  constructor() {
    const text = find("#pasted", HTMLTextAreaElement);
    this.#board.several = false;
    this.#size.onchange = find("#clear", HTMLButtonElement).onclick = () => {
      text.value = "";
      this.read({ size: Number(this.#size.value) });
    };
    find("#example", HTMLButtonElement).onclick = () => this.read({ size: this.entry.size, example: true });
    find("#skip", HTMLButtonElement).onclick = () => this.#shift(1);
    find("#rub", HTMLButtonElement).onclick = () => this.#rubOut();
    text.oninput = () => {
      if (text.value.trim()) this.read({ text: text.value });
      else this.#load("/api/sudoku/draw", this.entry);
    };
    addEventListener("paste", (event) => {
      if (this.#root.hidden || elsewhere(event)) return;
      this.read({ text: (text.value = event.clipboardData?.getData("text") ?? "") });
    });
    addEventListener("keydown", (event) => {
      const ours = !(this.#root.hidden || elsewhere(event) || event.ctrlKey || event.metaKey || event.altKey);
      if (ours && !this.#root.inert && this.#obey(event)) event.preventDefault();
    });
  }

  /** The draft from the last visit, unless the address brings another puzzle. Says whether it does bring one. */
  async start() {
    const puzzle = new URLSearchParams(location.search).get("puzzle");
    const draft = JSON.parse(localStorage.getItem(DRAFT) ?? "null");
    const kept = draft && (!puzzle || puzzle === draft.puzzle);
    if (!(kept && (await this.#load("/api/sudoku/draw", draft.entry)))) await this.read({});
    return Boolean(puzzle) && (kept || (await this.read({ text: puzzle })));
  }

  /** Says whether it could be read. @param {object} pasted */
  read(pasted) {
    return this.#load("/api/sudoku/read", pasted);
  }

  /** Resolves, once the last request has been answered, to whether the grid can be worked on. */
  async ready() {
    return (await this.#latest) && !find("#entry-problem", HTMLElement).textContent;
  }

  /** @param {string} path @param {object} body @returns {Promise<boolean>} */
  #load(path, body) {
    const answered = this.#newest
      .run((signal) => api(path, body, { signal }))
      .then(
        (drawn) => {
          this.#show(drawn, path.endsWith("read"));
          return true;
        },
        (error) => {
          if (dropped(error)) return this.#latest;
          if (!(error instanceof Refusal)) throw error;
          find("#entry-problem", HTMLElement).textContent = error.message;
          return false;
        },
      );
    return (this.#latest = answered);
  }

  /** @param {Drawn} drawn @param {boolean} fresh */
  #show(drawn, fresh) {
    this.entry = drawn.entry;
    localStorage.setItem(DRAFT, JSON.stringify({ entry: drawn.entry, puzzle: drawn.puzzle }));
    if (fresh || !this.#keys.length) {
      this.#keys = drawn.board.keys;
      this.#size.value = String(drawn.entry.size);
      layKeys(find("#keys", HTMLElement), this.#keys, (digit, shift) => this.#type(digit, shift));
      this.#board.setUp(drawn.board);
      this.#board.select(0);
      if (!drawn.entry.digits.some(Boolean)) find("[name=pen][value=givens]", HTMLInputElement).checked = true;
    }
    this.#board.show(drawn.picture, drawn.labels);
    this.#root.inert = false;
    this.#root.dataset.puzzle = drawn.puzzle;
    find("#entry-problem", HTMLElement).textContent = drawn.problem;
    for (const action of findAll("[data-needs-puzzle]", HTMLButtonElement)) {
      action.disabled = !(drawn.entry.digits.some(Boolean) || drawn.entry.notes.flat().length);
    }
  }

  /** @param {KeyboardEvent} event */
  #obey(event) {
    const typed = character(event);
    const digit = typedDigit(event, this.#keys);
    const onBoard = event.target instanceof Node && this.#board.contains(event.target);
    if (digit) this.#type(digit, shifted(event));
    else if (typed === "0" || typed === ".") this.#type(0, false);
    else if (typed === " " && onBoard) this.#shift(1);
    else if (typed === "Backspace") this.#rubOut();
    else if (typed === "Delete") this.#write(0);
    else return this.#board.steer(event);
    return true;
  }

  /**
   * A clue moves the cursor on, so that a puzzle is typed as it is read. A player's digit does not replace
   * a clue, but the same digit claims it.
   * @param {number} digit @param {boolean} shift
   */
  #type(digit, shift) {
    const pen = shift ? "notes" : find("[name=pen]:checked", HTMLInputElement).value;
    const clue = this.entry.givens[this.#board.cursor];
    if (pen === "digits" && digit && clue && digit !== clue) return;
    if (pen !== "notes" || !digit) {
      this.#write(digit, pen === "givens");
      if (pen === "givens") this.#shift(1);
    } else if (!this.entry.digits[this.#board.cursor]) {
      const noted = new Set(this.entry.notes[this.#board.cursor]);
      if (!noted.delete(digit)) noted.add(digit);
      this.entry.notes[this.#board.cursor] = [...noted].sort((a, b) => a - b);
      this.#load("/api/sudoku/draw", this.entry);
    }
  }

  /** @param {number} digit @param {boolean} [given] */
  #write(digit, given = false) {
    const cell = this.#board.cursor;
    this.entry.digits[cell] = digit;
    this.entry.givens[cell] = given ? digit : 0;
    this.entry.notes[cell] = [];
    this.#load("/api/sudoku/draw", this.entry);
  }

  /** As Backspace does in text: on an empty cell it takes the one before. */
  #rubOut() {
    const cell = this.#board.cursor;
    if (!this.entry.digits[cell] && !this.entry.notes[cell].length) this.#shift(-1);
    this.#write(0);
  }

  /** @param {number} by */
  #shift(by) {
    const focused = this.#board.contains(document.activeElement);
    this.#board.select(Math.max(0, Math.min(this.#board.cursor + by, this.entry.digits.length - 1)));
    if (focused) this.#board.focusCursor();
  }
}

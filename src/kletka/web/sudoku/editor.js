// The solver's first half: a grid to type or paste a puzzle into.

import { Refusal, api, find, findAll, keepInAddress } from "../shared/kletka.js";
import { Newest, dropped } from "../shared/newest.js";
import { Board } from "./board.js";
import { Drafts, isBlank } from "./drafts.js";
import { insist } from "../shared/insist.js";
import { character, elsewhere, layKeys, shifted, typedDigit } from "./keys.js";
import { copied } from "./pending.js";

/**
 * @typedef {{size: number, givens: number[], digits: number[], notes: number[][], symbols: string} & Variant} Entry
 * @typedef {{tall?: boolean, rules?: string, regions?: number[], strokes?: import("./sketch.js").Stroke[]}} Variant
 * @typedef {object} Drawn
 * @property {Entry} entry
 * @property {string} puzzle
 * @property {string} picture
 * @property {string[]} labels
 * @property {string | null} problem
 * @property {import("./board.js").Layout} board
 * @property {string[]} variant
 * @property {string[]} rules
 * @property {string | null} refused
 * @property {number[]} refused_cells
 * @property {string | null} warning
 */

/**
 * Sends `replacing` when another grid is asked for, `begun` when it comes and `set-up` once it is the entry,
 * `edited` on any change to it, `written` when that was the cursor's digit, and `shown` whenever it is drawn.
 */
export class Editor extends EventTarget {
  board = find("sudoku-board", Board);
  /** The grid is being compared with a photo, so the cursor does not run on as it does for typing. */
  checksPhoto = false;
  /** @type {Entry} */
  entry = { size: 9, givens: [], digits: [], notes: [], symbols: "" };
  /** What the server last said of the grid. @type {Pick<Drawn, "entry" | "variant" | "rules" | "refused" | "refused_cells">} */
  last = { entry: this.entry, variant: [], rules: [], refused: null, refused_cells: [] };
  /** Gets the keys in place of the digits' pens. @type {((event: KeyboardEvent) => boolean) | undefined} */
  takesKeys;
  /** The server's last picture, and the marks in it. */
  #drawn = { picture: "", labels: [""], ...copied(this.entry) };
  #drafts = new Drafts();
  #newest = new Newest();
  #latest = Promise.resolve(true);
  #root = find("#editor", HTMLElement);
  #size = find("#size", HTMLSelectElement);
  #problem = find("#entry-problem", HTMLElement);

  constructor() {
    super();
    const text = find("#pasted", HTMLTextAreaElement);
    this.board.several = false;
    this.#size.onchange = find("#clear", HTMLButtonElement).onclick = () => {
      text.value = "";
      this.read({ size: Number(this.#size.value) });
    };
    find("#example", HTMLButtonElement).onclick = () => this.read({ size: Number(this.#size.value), example: true });
    find("#previous", HTMLButtonElement).onclick = () => {
      const entry = this.#drafts.before(this.entry);
      if (entry) this.begin(entry);
    };
    find("#more-pens", HTMLButtonElement).onclick = () => {
      this.#unfoldPens();
      find("[name=pen]:checked", HTMLElement).focus();
    };
    find(".pens", HTMLElement).onchange = () => this.#notePen();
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
      if (ours && !this.#root.inert && (this.takesKeys ? this.takesKeys(event) : this.#obey(event))) event.preventDefault();
    });
  }

  /**
   * Show the draft from the last visit, or the puzzle that the address brings; and say whether it brings one.
   * That puzzle becomes the draft only when it is opened for editing.
   */
  async start() {
    const { puzzle, pen } = Object.fromEntries(new URLSearchParams(location.search));
    const draft = this.#drafts.latest;
    const kept = draft && (await this.#load("/api/sudoku/draw", draft, (drawn) => this.#begin(drawn, draft)));
    if (!kept) await this.read({});
    else findAll("[name=pen]", HTMLInputElement).find(({ value }) => value === pen)?.click();
    if (!puzzle || puzzle === this.#root.dataset.puzzle) return Boolean(puzzle);
    return this.#load("/api/sudoku/read", { text: puzzle }, (drawn) => {
      this.#drafts.leave();
      this.#setUp(drawn);
    });
  }

  /** Make the grid on show the draft, since the address is about to forget it. */
  adopt() {
    this.#drafts.keep(this.entry);
  }

  /** Begin another grid, and say whether it could be read. @param {object} pasted */
  read(pasted) {
    this.dispatchEvent(new Event("replacing"));
    return this.#load("/api/sudoku/read", pasted, (drawn) => this.#begin(drawn));
  }

  /** Begin another grid, and set this one aside. @param {Entry} entry @param {() => void} [begun] */
  begin(entry, begun) {
    this.dispatchEvent(new Event("replacing"));
    find("#pasted", HTMLTextAreaElement).value = "";
    return this.#load("/api/sudoku/draw", entry, (drawn) => {
      this.#begin(drawn, entry);
      this.entry = drawn.entry;
      begun?.();
    });
  }

  /** Change this grid. @param {Entry} entry @param {boolean} [aside] keep it as it was among the previous grids */
  amend(entry, aside = false) {
    if (aside) this.#drafts.leave();
    this.entry = { ...entry, givens: [...entry.givens], ...copied(entry) };
    this.#edited();
  }

  /** Show the same grid with more marks, until the next change. @param {string} picture */
  overlay(picture) {
    this.board.show(picture, this.#drawn.labels);
  }

  /** Resolves, once the last request has been answered, to whether the server could draw the grid. */
  ready() {
    return this.#latest;
  }

  /**
   * Says whether the server could draw it.
   * @param {string} path @param {object} body @param {(drawn: Drawn) => void} [first] is done before it is shown
   * @returns {Promise<boolean>}
   */
  #load(path, body, first) {
    const complain = (/** @type {string} */ reason) => (this.#problem.textContent = reason);
    const answered = this.#newest
      .run((signal) => insist(() => api(path, body, { signal }), complain))
      .then(
        (drawn) => {
          first?.(drawn);
          if (!first && this.entry.strokes?.length) this.#drafts.keep(drawn.entry);
          this.#show(drawn);
          return true;
        },
        (error) => {
          if (dropped(error)) return this.#latest;
          if (!(error instanceof Refusal)) throw error;
          complain(error.message);
          return false;
        },
      );
    return (this.#latest = answered);
  }

  /** Make this grid the draft, and set the last aside. @param {Drawn} drawn @param {Entry} [source] what was drawn */
  #begin(drawn, source) {
    this.#drafts.leave(source);
    this.#drafts.keep(drawn.entry);
    this.#setUp(drawn);
  }

  /** @param {Drawn} drawn */
  #setUp({ entry, board, warning }) {
    for (const notice of findAll(".left-out", HTMLElement)) notice.textContent = warning;
    this.dispatchEvent(new Event("begun"));
    this.#size.value = String(entry.size);
    this.#size.value ||= "9"; // a pasted jigsaw may be of a size that is not on offer
    layKeys(find("#keys", HTMLElement), board.keys, (digit, shift) => this.#type(digit, shift));
    this.board.setUp(board);
    this.board.select(0);
    if (!entry.digits.some(Boolean)) find("[name=pen][value=givens]", HTMLInputElement).checked = true;
    this.entry = entry;
    this.dispatchEvent(new Event("set-up"));
  }

  /** @param {Drawn} drawn */
  #show(drawn) {
    const { entry, puzzle, picture, labels, problem, board } = (this.last = drawn);
    this.board.layout = board; // a repair may have turned the boxes
    this.entry = entry;
    this.#drawn = { picture, labels, ...copied(entry) };
    this.board.show(picture, labels);
    this.#root.inert = false;
    this.#root.dataset.puzzle = puzzle;
    this.#problem.textContent = problem;
    find("#previous", HTMLButtonElement).disabled = !this.#drafts.besides(entry).length;
    for (const action of findAll("[data-needs-puzzle]", HTMLButtonElement)) action.disabled = isBlank(entry) || !puzzle;
    this.#notePen();
    if (drawn.rules.length || entry.notes.some((noted) => noted.length)) this.#unfoldPens();
    this.dispatchEvent(new Event("shown"));
  }

  /** After a reload, a player's next digit must not become a clue. */
  #notePen() {
    const pen = find("[name=pen]:checked", HTMLInputElement);
    const noted = new URLSearchParams(location.search).get("pen") ?? "givens";
    if (pen.value !== noted) keepInAddress({ pen: pen.value === "givens" ? "" : pen.value });
    if (pen.closest("label[hidden]")) this.#unfoldPens();
  }

  /** The pens for notes and rules stay out of a newcomer's way until they are asked for, or the grid has some. */
  #unfoldPens() {
    for (const label of findAll(".pens label", HTMLElement)) label.hidden = false;
    find("#more-pens", HTMLElement).hidden = true;
  }

  /** @param {KeyboardEvent} event */
  #obey(event) {
    const typed = character(event);
    const digit = typedDigit(event, this.board.layout.keys);
    const onBoard = event.target instanceof Node && this.board.contains(event.target);
    if (digit) this.#type(digit, shifted(event));
    else if (typed === "0" || typed === ".") this.#type(0, false);
    else if (typed === " " && onBoard) this.#shift(1);
    else if (typed === "Backspace") this.#rubOut();
    else if (typed === "Delete") this.#write(0);
    else return this.board.steer(event);
    return true;
  }

  /**
   * A clue moves the cursor on, so that a puzzle is typed as it is read. A player's digit does not replace
   * a clue, but the same digit claims it.
   * @param {number} digit @param {boolean} shift
   */
  #type(digit, shift) {
    const pen = shift ? "notes" : find("[name=pen]:checked", HTMLInputElement).value;
    const clue = this.entry.givens[this.board.cursor];
    if (pen === "digits" && digit && clue && digit !== clue) return;
    if (pen !== "notes" || !digit) {
      this.#write(digit, pen === "givens");
      if (pen === "givens" && !this.checksPhoto) this.#shift(1);
    } else if (!this.entry.digits[this.board.cursor]) {
      const noted = new Set(this.entry.notes[this.board.cursor]);
      if (!noted.delete(digit)) noted.add(digit);
      this.entry.notes[this.board.cursor] = [...noted].sort((a, b) => a - b);
      this.#edited();
    }
  }

  /** @param {number} digit @param {boolean} [given] */
  #write(digit, given = false) {
    const cell = this.board.cursor;
    this.entry.digits[cell] = digit;
    this.entry.givens[cell] = given ? digit : 0;
    this.entry.notes[cell] = [];
    this.#edited();
    this.dispatchEvent(new Event("written"));
  }

  #edited() {
    this.dispatchEvent(new Event("edited"));
    this.#drafts.keep(this.entry);
    this.board.show(this.#drawn.picture, this.#drawn.labels);
    this.board.pencil(this.entry, this.#drawn);
    this.#load("/api/sudoku/draw", this.entry);
  }

  /** As Backspace does in text: on an empty cell it takes the one before. */
  #rubOut() {
    const cell = this.board.cursor;
    if (!this.entry.digits[cell] && !this.entry.notes[cell].length && !this.checksPhoto) this.#shift(-1);
    this.#write(0);
  }

  /** @param {number} by */
  #shift(by) {
    const focused = this.board.contains(document.activeElement);
    this.board.select(Math.max(0, Math.min(this.board.cursor + by, this.entry.digits.length - 1)));
    if (focused) this.board.focusCursor();
  }
}

// Drawing a variant's cages, regions and marks in the solver's editor. The server makes rules of the strokes.

import { Refusal, api, button, find, findAll, make, part, say } from "../shared/kletka.js";
import { Newest, dropped } from "../shared/newest.js";
import { character, elsewhere } from "./keys.js";

/**
 * @typedef {import("./editor.js").Entry} Entry
 * @typedef {{kind: string, cells?: number[], number?: string, remove?: boolean}} Stroke
 */

const LONGEST_NUMBER = 4;

export class Sketch {
  #editor;
  #findings;
  #kind = find("#sketch-kind", HTMLSelectElement);
  #number = part("sketch-number");
  #verdict = part("solutions");
  #newest = new Newest();
  /** The rules as they were before each stroke. @type {Partial<Entry>[]} */
  #past = [];
  /** The clues and rules of which the verdict speaks. */
  #judged = "";
  /** The cells of a refused stroke. Its message stays until they are drawn on again. @type {number[]} */
  #missed = [];

  /** @param {import("./editor.js").Editor} editor @param {import("./findings.js").Findings} findings */
  constructor(editor, findings) {
    this.#editor = editor;
    this.#findings = findings;
    for (const pen of findAll("[name=pen]", HTMLInputElement)) pen.addEventListener("change", () => this.#takePen());
    for (const key of findAll("#sketch-keys [value]", HTMLButtonElement)) key.onclick = () => this.#type(key.value);
    for (const box of findAll("#sketch-whole input", HTMLInputElement)) {
      box.onchange = () => this.#make({ kind: box.value, remove: !box.checked });
    }
    this.#kind.onchange = () => this.#takeKind();
    button("sketch-rub").onclick = () => this.#rub();
    button("sketch-add").onclick = () => this.#finish();
    button("sketch-remove").onclick = () => this.#finish(true);
    button("sketch-undo").onclick = () => this.#undo();
    button("sketch-plain").onclick = () => this.#make({ kind: "everything" });
    // A cage that has its sum is finished by beginning the next.
    editor.board.addEventListener("pointerdown", () => this.finishTyped(), true);
    editor.board.addEventListener("select", () => this.#enable());
    editor.addEventListener("begun", () => {
      this.#past = [];
      this.#complain("");
      this.#number.textContent = "";
    });
    editor.addEventListener("set-up", () => this.#arrive());
    editor.addEventListener("edited", () => this.#outdate());
    editor.addEventListener("shown", () => this.#show());
    addEventListener("keydown", (event) => {
      const undoing = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.code === "KeyZ";
      if (undoing && this.#drawing && !part("editor").hidden && !elsewhere(event)) this.#undo();
    });
    addEventListener("pagehide", () => this.finishTyped());
    this.#takeKind();
  }

  /** Add the selected cells if their number has been typed, so that going on to something else loses nothing. */
  finishTyped() {
    if (this.#number.textContent && this.#editor.board.selected.size) this.#finish();
  }

  /** Take a key, and say whether it was one of ours. @param {KeyboardEvent} event */
  #obey(event) {
    const typed = character(event);
    const { board } = this.#editor;
    const onBoard = event.target instanceof Node && board.contains(event.target);
    if (/^\d$/.test(typed)) this.#type(typed);
    else if (typed === "Backspace") this.#rub();
    else if (typed === "Delete") this.#finish(true);
    else if (typed === "Escape") this.#drop();
    else if (typed === "Enter" && onBoard) this.#finish();
    else {
      if (event.key.startsWith("Arrow")) this.finishTyped();
      return board.steer(event);
    }
    return true;
  }

  get #drawing() {
    return find("[name=pen][value=rules]", HTMLInputElement).checked;
  }

  /** A grid that has no regions yet needs them first. */
  #arrive() {
    if (this.#editor.entry.regions?.length) {
      find("[name=pen][value=rules]", HTMLInputElement).checked = true;
      this.#kind.value = "jigsaw";
      this.#takeKind();
    }
    this.#takePen();
  }

  #takePen() {
    const { board } = this.#editor;
    this.finishTyped();
    board.several = board.gathers = this.#drawing;
    this.#editor.takesKeys = this.#drawing ? (event) => this.#obey(event) : undefined;
    part("editor").classList.toggle("sketching", this.#drawing);
    if (this.#drawing) this.#drop();
    else board.select(board.cursor);
    this.#judge();
  }

  #takeKind() {
    const { how = "", numbered } = this.#kind.selectedOptions[0].dataset;
    part("sketch-how").textContent = how;
    part("sketch-keys").hidden = this.#number.hidden = numbered === undefined;
    this.#number.textContent = "";
  }

  /** @param {string} digit */
  #type(digit) {
    const typed = this.#number.textContent ?? "";
    if (!this.#editor.board.selected.size) this.#complain(say("sudoku-setting.refused.no-cells"));
    else if (!this.#number.hidden && typed.length < LONGEST_NUMBER) this.#number.textContent = typed + digit;
  }

  #rub() {
    if (this.#number.textContent) this.#number.textContent = this.#number.textContent.slice(0, -1);
    else this.#drop();
  }

  #drop() {
    this.#number.textContent = "";
    this.#editor.board.deselect();
  }

  #finish(remove = false) {
    const cells = [...this.#editor.board.selected];
    const number = this.#number.textContent ?? "";
    this.#drop();
    if (cells.length) this.#make({ kind: this.#kind.value, cells, number, remove });
  }

  /** The stroke waits in the entry, and so in the draft, until the server has drawn it. @param {Stroke} stroke */
  #make(stroke) {
    const { entry } = this.#editor;
    const { rules, regions, tall, strokes = [] } = entry;
    if (!stroke.cells || stroke.cells.some((cell) => this.#missed.includes(cell))) this.#complain("");
    this.#past.push({ rules, regions, tall, strokes });
    this.#editor.amend({ ...entry, strokes: [...strokes, stroke] });
    this.#enable();
  }

  #undo() {
    const before = this.#past.pop();
    this.#complain("");
    this.#drop();
    if (before) this.#editor.amend({ ...this.#editor.entry, ...before });
  }

  #enable() {
    for (const id of ["sketch-add", "sketch-remove"]) button(id).ariaDisabled = String(!this.#editor.board.selected.size);
    button("sketch-undo").ariaDisabled = String(!this.#past.length);
  }

  /** @param {string} reason @param {number[]} [cells] */
  #complain(reason, cells = []) {
    this.#missed = cells;
    part("sketch-problem").textContent = reason;
  }

  #outdate() {
    if (!this.#missed.length) this.#complain("");
    this.#verdict.classList.add("stale");
  }

  #show() {
    const { entry, variant, rules, refused, refused_cells } = this.#editor.last;
    for (const box of findAll("#sketch-whole input", HTMLInputElement)) box.checked = variant.includes(box.value);
    for (const list of findAll(".stated", HTMLElement)) {
      list.replaceChildren(...rules.map((sentence) => make("li", {}, sentence)));
    }
    if (refused) this.#complain(refused, refused_cells);
    const { board } = this.#editor;
    if (this.#drawing && !board.selected.size) for (const cell of refused_cells) board.select(cell, true);
    // A refused stroke changed nothing, so there is nothing of it to undo.
    const last = this.#past[this.#past.length - 1];
    if (refused && last && last.rules === entry.rules && String(last.regions) === String(entry.regions)) this.#past.pop();
    this.#enable();
    this.#judge();
  }

  async #judge() {
    const { entry } = this.#editor;
    const question = JSON.stringify([entry.givens, entry.rules, entry.regions, entry.tall]);
    this.#verdict.hidden = !(entry.givens.length && (this.#drawing || entry.rules));
    if (this.#verdict.hidden || entry.strokes?.length) return;
    if (question === this.#judged) return this.#verdict.classList.remove("stale");
    this.#judged = "";
    const slow = setTimeout(() => this.#judged || (this.#verdict.textContent = say("sudoku-setting.script.counting")), 400);
    try {
      const { solutions, text } = await this.#newest.run((signal) => api("/api/sudoku/verdict", entry, { signal }));
      this.#judged = question;
      this.#tell(text, solutions);
      if (solutions === 0 && this.#drawing && !this.#findings.showing) await this.#findings.check();
    } catch (error) {
      if (error instanceof Refusal) this.#tell(error.message, null);
      else if (!dropped(error)) throw error;
    } finally {
      clearTimeout(slow);
    }
  }

  /** @param {string} text @param {number | null} solutions */
  #tell(text, solutions) {
    this.#verdict.textContent = text;
    this.#verdict.dataset.solutions = String(solutions ?? "");
    this.#verdict.classList.remove("stale");
  }
}

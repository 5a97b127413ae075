// What is wrong with the clues, marked on the editor's grid, with repairs to apply and take back.

import { Refusal, api, find, findAll, make, part, say } from "../shared/kletka.js";
import { Newest, dropped } from "../shared/newest.js";
import { isBlank } from "./drafts.js";

/**
 * @typedef {import("./editor.js").Entry} Entry
 * @typedef {object} Finding
 * @property {string} verdict
 * @property {string} advice
 * @property {string} picture
 * @property {{letter: string | null, text: string, cell: number, entry: Entry}[]} repairs
 * @property {string[]} solutions
 * @property {boolean} telling
 * @property {boolean} explainable
 */

/** A larger grid can take seconds, so it is checked only when the player asks for something. */
const LARGEST_CHECKED_UNASKED = 9;

/** Sends `checked` after each verdict. */
export class Findings extends EventTarget {
  /** A grid is checked when it arrives, and again after each edit for as long as something is wrong. */
  #watching = false;
  #newest = new Newest((busy) => busy || (part("checking").hidden = true));
  #root = part("finding");
  #editor;

  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    super();
    this.#editor = editor;
    editor.addEventListener("begun", () => {
      this.#outdate();
      this.#root.hidden = this.#watching = true;
    });
    editor.addEventListener("edited", () => this.#outdate());
    editor.addEventListener("shown", () => this.#watch());
  }

  get showing() {
    return !this.#root.hidden;
  }

  /** Check the grid for a player who waits, and show the finding. @returns {Promise<Finding | null>} */
  async check() {
    const slow = setTimeout(() => (part("checking").hidden = false), 400);
    const finding = await this.#ask().finally(() => clearTimeout(slow));
    this.#show(finding);
    return finding;
  }

  /** Bring the finding into view, with the grid if there is room. */
  reveal() {
    const parts = [part("repairs"), this.#editor.board, find(".notice", HTMLElement, this.#root)];
    for (const each of [...parts, ...findAll("button", HTMLElement, parts[0]).slice(0, 1)]) each.scrollIntoView({ block: "nearest" });
    this.#root.focus({ preventScroll: true });
  }

  /** Change the grid, and offer to undo that until the next edit. @param {Entry} entry @param {string} done */
  apply(entry, done) {
    const before = this.#editor.entry;
    this.#editor.amend(entry, true);
    this.#root.hidden = this.#watching = true;
    part("mended-text").textContent = done;
    part("mended").hidden = false;
    part("unmend").focus({ preventScroll: true });
    part("unmend").onclick = () => {
      this.#editor.amend(before, true);
      this.#editor.board.focusCursor();
      this.#editor.ready().then(() => this.check()).catch(() => {});
    };
  }

  /** Its repairs would undo what has been typed since. */
  #outdate() {
    this.#newest.cancel();
    this.#root.inert = part("mended").hidden = true;
  }

  async #watch() {
    const { entry, checksPhoto } = this.#editor;
    if (!this.#watching && !checksPhoto) return;
    if (isBlank(entry) || entry.size > LARGEST_CHECKED_UNASKED) return this.#show(null);
    try {
      const finding = await this.#ask();
      this.#show(finding?.telling || checksPhoto ? finding : null);
    } catch (error) {
      if (error instanceof Refusal) this.#show(null);
      else if (!dropped(error)) throw error;
    }
  }

  /** @returns {Promise<Finding | null>} */
  async #ask() {
    const { entry } = this.#editor;
    const { finding } = await this.#newest.run((signal) => api("/api/sudoku/diagnose", entry, { signal }));
    return finding;
  }

  /** @param {Finding | null} finding */
  #show(finding) {
    this.#watching = Boolean(finding);
    this.#root.hidden = !finding;
    this.#root.inert = false;
    this.dispatchEvent(new Event("checked"));
    if (!finding) return;
    this.#editor.overlay(finding.picture);
    part("verdict").textContent = finding.verdict;
    part("remedy").textContent = finding.advice;
    const offers = finding.repairs.map(({ letter, text, cell, entry }) => {
      const onclick = () => {
        this.apply(entry, say("sudoku-solver.script.mended"));
        this.#editor.board.select(cell);
      };
      const badge = letter ? [make("b", { className: "letter" }, letter)] : [];
      return make("li", {}, make("button", { type: "button", onclick }, ...badge, text));
    });
    const marked = Math.max(1, finding.repairs.map(({ letter }) => Boolean(letter)).lastIndexOf(true) + 1);
    part("repairs").replaceChildren(...offers.slice(0, marked));
    part("other-repairs").replaceChildren(...offers.slice(marked));
    part("more-repairs").hidden = offers.length <= marked;
    part("two-solutions").innerHTML = finding.solutions.join("");
    part("both").hidden = !finding.solutions.length;
  }
}

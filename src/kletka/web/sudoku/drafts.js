// The grids typed into the solver, as this browser remembers them. A new one sets the last aside.

import { recall, remember } from "../shared/memory.js";

/** @typedef {import("./editor.js").Entry} Entry */

const DRAFT = "kletka.sudoku.draft";
const EARLIER = "kletka.sudoku.earlier";
const GRIDS_KEPT = 10;

const spelt = (/** @type {Entry} */ { givens, digits, notes, tall, rules = "", regions = [], strokes = [] }) =>
  JSON.stringify([givens, digits, notes, Boolean(tall), rules, regions, strokes]);

/** @param {Entry} entry */
export function isBlank({ digits, notes, rules = "", regions = [], strokes = [] }) {
  // Rows stand in for regions that are not drawn yet, as the first of the rules.
  const ruled = regions.length ? regions.some(Boolean) || rules.lastIndexOf("~") > 0 : rules;
  return !(digits.some(Boolean) || notes.flat().length || ruled || strokes.length);
}

export class Drafts {
  /** What this page last kept. Any other draft was typed elsewhere, and is not written over. */
  #own = "";

  /** @returns {Entry | undefined} */
  get latest() {
    return recall(DRAFT)?.entry;
  }

  /** @param {Entry} entry */
  keep(entry) {
    this.#store(entry, this.besides(entry, this.#own));
  }

  /** What is kept next is another grid and no edit of the draft, unless that is its `source`. @param {Entry} [source] */
  leave(source) {
    this.#own = source ? spelt(source) : "";
  }

  /** The grid before this one, which goes to the end of the line. @param {Entry} entry */
  before(entry) {
    const [previous, ...rest] = this.besides(entry);
    if (previous) this.#store(previous, [...rest, entry]);
    this.leave();
    return previous;
  }

  /** The other grids, the newest first. @param {Entry} entry @param {string} [replaced] */
  besides(entry, replaced = "") {
    const { latest } = this;
    /** @type {Entry[]} */
    const all = [...(latest && spelt(latest) !== replaced ? [latest] : []), ...(recall(EARLIER) ?? [])];
    return all.filter((other) => !isBlank(other) && spelt(other) !== spelt(entry));
  }

  /** @param {Entry} entry @param {Entry[]} earlier */
  #store(entry, earlier) {
    this.#own = spelt(entry);
    remember(DRAFT, { entry });
    remember(EARLIER, earlier.slice(0, GRIDS_KEPT));
  }
}

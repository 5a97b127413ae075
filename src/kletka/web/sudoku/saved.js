// One saved game as this tab knows it: the server's last word, and the moves that it has yet to answer.

import { api, showHeld } from "../shared/kletka.js";
import { forget, recall } from "../shared/memory.js";
import { Outbox } from "../shared/outbox.js";
import { withPending } from "./pending.js";

/**
 * @typedef {object} Standing
 * @property {number} number
 * @property {string} picture
 * @property {string[]} labels
 * @property {number[]} remaining
 * @property {number} seconds
 * @property {boolean} solved
 * @property {string | null} verdict
 * @property {string | null} broken
 * @property {boolean} pencilled
 * @property {number} filtered
 * @property {boolean} pairs
 * @property {boolean} hints_off
 * @property {import("./rules.js").Sums[]} sums
 * @typedef {Standing & import("./pending.js").Sheet} Frame
 *
 * @typedef {object} Opened
 * @property {string} id
 * @property {string} puzzle
 * @property {string} link
 * @property {string} level
 * @property {string} title
 * @property {string | null} way_back
 * @property {string | null} technique
 * @property {string} task
 * @property {string} variant
 * @property {import("./rules.js").Lesson[]} lessons
 * @property {object | null} another
 * @property {string[]} restart
 * @property {number[]} givens
 * @property {import("./board.js").Layout} board
 * @property {Frame} frame
 * @property {string | null} warning
 */

export class SavedGame {
  #look;
  #changed;
  #outbox;

  /**
   * @param {Opened} opened
   * @param {() => object} look how the server is to draw it
   * @param {(before: Frame) => void} changed is called after each answer
   */
  constructor(opened, look, changed) {
    this.about = opened;
    this.layout = opened.board;
    this.frame = opened.frame;
    this.#look = look;
    this.#changed = changed;
    this.#outbox = this.#newOutbox();
    this.#sendLeftovers();
  }

  /** The marks as the player has entered them. */
  get sheet() {
    return withPending(this.frame, this.#outbox.waiting.flatMap(({ moves }) => moves), this.about.givens);
  }

  /** @param {string[]} moves @param {number} seconds */
  send(moves, seconds) {
    this.#outbox.send({ moves, seconds });
  }

  settled() {
    return this.#outbox.settled();
  }

  /** Learn what other tabs have done, and take on any moves that they left waiting. */
  async catchUp() {
    await this.settled();
    this.#outbox = this.#newOutbox();
    await this.settled();
    const { board, frame } = await api("/api/sudoku/games", { game: this.about.id, look: this.#look() });
    if (board.symbols !== this.layout.symbols) this.layout = board;
    this.#receive(frame);
  }

  /** @returns {Outbox<Frame>} */
  #newOutbox() {
    const { id } = this.about;
    return new Outbox(id, {
      deliver: (move, options) => api(`/api/sudoku/games/${id}/moves`, { ...move, look: this.#look() }, options),
      show: (frame) => this.#receive(frame),
      held: showHeld,
      refused: () => {
        this.#changed(this.frame);
        this.catchUp();
      },
    });
  }

  /** @param {Frame} frame */
  #receive(frame) {
    const before = this.frame;
    if (frame.number >= before.number) this.frame = frame;
    if (frame.solved) this.#outbox.clear();
    this.#changed(before);
  }

  /** Moves that were waiting in this browser when the first release's page was closed. */
  #sendLeftovers() {
    const key = `/api/sudoku/games/${this.about.id}`;
    let { number, waiting = [] } = recall(key) ?? {};
    // The first of them may have been recorded before its answer was lost.
    if (waiting.length && this.frame.number - number === waiting[0].moves.length) waiting = waiting.slice(1);
    for (const move of waiting) this.#outbox.send(move);
    forget(key);
  }
}

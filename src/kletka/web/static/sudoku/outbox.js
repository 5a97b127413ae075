// Sends moves in the order they were made. While the server is away they wait, through a reload too.

import { Refusal, api, toast } from "../kletka.js";

const RETRY_MILLISECONDS = 1500;

/**
 * @typedef {object} Frame
 * @property {number} number
 * @property {string} picture
 * @property {number[]} digits
 * @property {string[]} labels
 * @property {number[]} remaining
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {number} seconds
 * @property {boolean} solved
 * @property {string | null} verdict
 *
 * @typedef {object} Listener
 * @property {() => object} look
 * @property {(frame: Frame) => void} show
 * @property {(offline: boolean) => void} offline
 */

export class Outbox {
  /** @type {{moves: string[], seconds: number}[]} */
  #waiting = [];
  /** @type {Promise<void> | null} */
  #sending = null;
  #game;
  #path;
  #number;
  #listener;

  /** @param {string} game @param {number} number @param {Listener} listener */
  constructor(game, number, listener) {
    this.#game = game;
    this.#path = `/api/sudoku/games/${game}`;
    this.#number = number;
    this.#listener = listener;
    const left = JSON.parse(localStorage.getItem(this.#path) ?? "null");
    // The first of them may have been recorded before its answer was lost.
    const recorded = left && number - left.number;
    if (left && (recorded === 0 || recorded === left.waiting[0].moves.length)) {
      this.#waiting = left.waiting.slice(recorded ? 1 : 0);
    }
    this.#remember();
    this.settled();
  }

  /** @param {string[]} moves @param {number} seconds */
  send(moves, seconds) {
    this.#waiting.push({ moves, seconds });
    this.#remember();
    return this.settled();
  }

  /** Resolves when every move has been answered. */
  async settled() {
    if (this.#waiting.length) await (this.#sending ??= this.#drain().finally(() => (this.#sending = null)));
  }

  async #drain() {
    while (this.#waiting.length) {
      const frame = await this.#deliver().catch((error) => {
        if (error instanceof Refusal && error.status === 0) return undefined;
        if (!(error instanceof Refusal)) throw error;
        toast(error.message);
        return null;
      });
      this.#listener.offline(frame === undefined);
      if (frame === undefined) {
        await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
        continue;
      }
      this.#waiting.shift();
      if (frame) this.#number = frame.number;
      if (frame?.solved) this.#waiting = [];
      this.#remember();
      if (frame) this.#listener.show(frame);
    }
  }

  /** @returns {Promise<Frame>} */
  async #deliver() {
    const look = this.#listener.look();
    try {
      return await api(`${this.#path}/moves`, { ...this.#waiting[0], number: this.#number, look });
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 409)) throw error;
      // Another tab has moved, or this move was recorded after all: either way the server knows best.
      return (await api("/api/sudoku/games", { game: this.#game, look })).frame;
    }
  }

  #remember() {
    const left = { number: this.#number, waiting: this.#waiting };
    if (this.#waiting.length) localStorage.setItem(this.#path, JSON.stringify(left));
    else localStorage.removeItem(this.#path);
  }
}

// A game's clock and its pause. The server learns the time with each move; between moves this browser remembers it.

import { forget, recall, remember } from "../shared/memory.js";

const MAX_SECONDS = 100 * 3600;

export class Clock {
  paused = false;
  #game = "";
  #over = true;
  #banked = 0;
  /** @type {number | null} */
  #since = null;
  #face;

  /** @param {HTMLElement} face */
  constructor(face) {
    this.#face = face;
    setInterval(() => this.#since === null || this.#tick(), 500);
    document.addEventListener("visibilitychange", () => this.#runIfWatched());
  }

  get seconds() {
    const running = this.#since === null ? 0 : (performance.now() - this.#since) / 1000;
    return Math.min(Math.floor(this.#banked + running), MAX_SECONDS);
  }

  get #timeKey() {
    return `kletka.sudoku.clock.${this.#game}`;
  }

  get #pauseKey() {
    return `kletka.sudoku.paused.${this.#game}`;
  }

  /**
   * Keep time for a game, from as far as the server or any tab has counted.
   * @param {string} game @param {{seconds: number, solved: boolean}} saved
   */
  follow(game, { seconds, solved }) {
    if (game !== this.#game || solved) {
      this.#tick();
      [this.#game, this.#banked, this.#since, this.paused] = [game, seconds, null, false];
    }
    this.#over = solved;
    if (solved) [this.#timeKey, this.#pauseKey].forEach(forget);
    this.paused = recall(this.#pauseKey) ?? this.paused;
    this.#banked += Math.max(0, Math.max(seconds, recall(this.#timeKey) ?? 0) - this.seconds);
    this.#runIfWatched();
  }

  /** @param {boolean} wanted */
  pause(wanted) {
    if (this.#over) return;
    this.paused = wanted;
    remember(this.#pauseKey, wanted);
    this.#runIfWatched();
  }

  #runIfWatched() {
    const now = performance.now();
    this.#banked += (now - (this.#since ?? now)) / 1000;
    this.#since = this.#over || this.paused || document.hidden ? null : now;
    this.#tick();
  }

  #tick() {
    const { seconds } = this;
    const two = (/** @type {number} */ part) => String(Math.floor(part) % 60).padStart(2, "0");
    const start = seconds < 3600 ? Math.floor(seconds / 60) : `${Math.floor(seconds / 3600)}:${two(seconds / 60)}`;
    this.#face.textContent = `${start}:${two(seconds)}`;
    if (!this.#over && seconds > (recall(this.#timeKey) ?? 0)) remember(this.#timeKey, seconds);
  }
}

// A game's clock. The server learns the time with each move; between moves this browser remembers it.

const MAX_SECONDS = 100 * 3600;
const STORED = "kletka.sudoku.clock";

export class Clock {
  #game = "";
  #banked = 0;
  /** @type {number | null} */
  #since = null;
  #face;

  /** @param {HTMLElement} face */
  constructor(face) {
    this.#face = face;
    setInterval(() => this.#since === null || this.#tick(), 500);
  }

  get seconds() {
    const running = this.#since === null ? 0 : (performance.now() - this.#since) / 1000;
    return Math.min(Math.floor(this.#banked + running), MAX_SECONDS);
  }

  /** Stop, and show the time of `game`. @param {string} game @param {number} seconds @param {boolean} final */
  set(game, seconds, final) {
    const [remembered, time] = (localStorage.getItem(STORED) ?? "").split(" ");
    this.#game = game;
    this.#since = null;
    this.#banked = remembered === game && !final ? Math.max(seconds, Number(time)) : seconds;
    this.#tick();
  }

  /** @param {boolean} running */
  run(running) {
    const now = performance.now();
    this.#banked += (now - (this.#since ?? now)) / 1000;
    this.#since = running ? now : null;
  }

  #tick() {
    const { seconds } = this;
    const two = (/** @type {number} */ part) => String(Math.floor(part) % 60).padStart(2, "0");
    const start = seconds < 3600 ? Math.floor(seconds / 60) : `${Math.floor(seconds / 3600)}:${two(seconds / 60)}`;
    this.#face.textContent = `${start}:${two(seconds)}`;
    localStorage.setItem(STORED, `${this.#game} ${seconds}`);
  }
}

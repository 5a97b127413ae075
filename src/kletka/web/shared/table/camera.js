// Panning and zooming. The camera keeps everything in view until the player zooms in, and never leaves its subject.

/** @import {Point} from "./scene.js" */

/** Fitting never makes the margin round the subject wider than this. */
const WIDEST_MARGIN_PIXELS = 66;
const LARGEST_SCALE = 3;
/** Kept clear at the foot of the frame, for the zoom buttons. */
const FOOT_PIXELS = 26;

export class Camera {
  scale = 1;
  #x = 0;
  #y = 0;
  #margin = 0;
  #following = true;
  /** @type {Point[]} */
  #subject = [];

  /** @param {HTMLElement} frame @param {SVGElement} world */
  constructor(frame, world) {
    this.frame = frame;
    this.world = world;
    new ResizeObserver(() => this.#settle(false)).observe(frame);
  }

  /** @param {Point[]} subject @param {number} margin */
  follow(subject, margin) {
    const glide = this.#subject.length > 0;
    [this.#subject, this.#margin] = [subject, margin];
    this.#settle(glide);
  }

  /** Fit the subject and one more point. @param {Point} point */
  include(point) {
    this.#subject = [...this.#subject, point];
    this.fit();
  }

  fit(glide = true) {
    this.#following = true;
    if (!this.frame.clientWidth || !this.#subject.length) return;
    this.scale = this.#fitted;
    [this.#x, this.#y] = this.#spans.map(({ from, to, room }) => (room - this.scale * (from + to)) / 2);
    this.#apply(glide);
  }

  /** A subject that fits stays wholly in the frame, and one that does not keeps it filled. @param {number} dx @param {number} dy */
  pan(dx, dy, glide = false) {
    if (!this.#subject.length) return;
    const wanted = [this.#x + dx, this.#y + dy];
    [this.#x, this.#y] = this.#spans.map(({ from, to, room }, axis) => {
      const stops = [-from * this.scale, room - to * this.scale];
      return Math.min(Math.max(...stops), Math.max(Math.min(...stops), wanted[axis]));
    });
    this.#apply(glide);
  }

  /** @param {number} factor @param {Point} [about] a point of the window; by default the middle, with a glide */
  zoom(factor, about) {
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    const [x, y] = this.toWorld(about ?? [left + width / 2, top + height / 2]);
    const before = this.scale;
    this.scale = Math.min(LARGEST_SCALE, before * factor);
    if (this.scale <= 1.001 * this.#fitted) return this.fit(!about);
    this.#following = false;
    this.pan(x * (before - this.scale), y * (before - this.scale), !about);
  }

  /** Bring a point of the table into view. @param {Point} point */
  reveal([x, y]) {
    const beyond = (/** @type {number} */ at, /** @type {number} */ size) => Math.min(size - 30, Math.max(30, at)) - at;
    const dx = beyond(this.#x + x * this.scale, this.frame.clientWidth);
    const dy = beyond(this.#y + y * this.scale, this.frame.clientHeight);
    if (!this.#following && (dx || dy)) this.pan(dx, dy, true);
  }

  /** @param {Point} point of the window @returns {Point} */
  toWorld([x, y]) {
    const { left, top } = this.frame.getBoundingClientRect();
    return [(x - left - this.#x) / this.scale, (y - top - this.#y) / this.scale];
  }

  /** @param {Point} point of the window */
  contains([x, y]) {
    const { left, top, right, bottom } = this.frame.getBoundingClientRect();
    return left <= x && x <= right && top <= y && y <= bottom;
  }

  /** Across and down: where the subject with its margin lies on the table, and the pixels that it may fill. */
  get #spans() {
    return [this.frame.clientWidth, Math.max(1, this.frame.clientHeight - FOOT_PIXELS)].map((room, axis) => {
      const along = this.#subject.map((centre) => centre[axis]);
      return { from: Math.min(...along) - this.#margin, to: Math.max(...along) + this.#margin, room };
    });
  }

  get #fitted() {
    return Math.min(WIDEST_MARGIN_PIXELS / this.#margin, ...this.#spans.map(({ from, to, room }) => room / (to - from)));
  }

  /** The subject or the frame has changed. @param {boolean} glide */
  #settle(glide) {
    if (this.#following) this.fit(glide);
    else if (this.frame.clientWidth) this.pan(0, 0, glide);
  }

  /** @param {boolean} glide */
  #apply(glide) {
    this.world.classList.toggle("gliding", glide);
    this.world.style.transform = `translate(${this.#x}px, ${this.#y}px) scale(${this.scale})`;
  }
}

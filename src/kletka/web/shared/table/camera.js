// Panning and zooming. The camera keeps everything in view until the player moves it.

/** @import {Point} from "./scene.js" */

/** Fitting never makes the margin round the subject wider than this. */
const WIDEST_MARGIN_PIXELS = 66;
const SCALES = { least: 0.08, most: 3 };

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
    new ResizeObserver(() => this.#following && this.fit(false)).observe(frame);
  }

  /** @param {Point[]} subject @param {number} margin */
  follow(subject, margin) {
    const glide = this.#subject.length > 0;
    [this.#subject, this.#margin] = [subject, margin];
    if (this.#following) this.fit(glide);
  }

  /** Fit the subject and one more point. @param {Point} point */
  include(point) {
    this.#subject = [...this.#subject, point];
    this.fit();
  }

  fit(glide = true) {
    this.#following = true;
    const { clientWidth: width, clientHeight: height } = this.frame;
    if (!width || !this.#subject.length) return;
    const [xs, ys] = [0, 1].map((axis) => this.#subject.map((centre) => centre[axis]));
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const margin = this.#margin;
    const fitted = Math.min(width / (right - left + 2 * margin), height / (bottom - top + 2 * margin));
    this.scale = Math.min(fitted, WIDEST_MARGIN_PIXELS / margin);
    this.#x = (width - this.scale * (left + right)) / 2;
    this.#y = (height - this.scale * (top + bottom)) / 2;
    this.#apply(glide);
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy, glide = false) {
    this.#following = false;
    this.#x += dx;
    this.#y += dy;
    this.#apply(glide);
  }

  /** @param {number} factor @param {Point} [about] a point of the window; by default the middle, with a glide */
  zoom(factor, about) {
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    const [x, y] = this.toWorld(about ?? [left + width / 2, top + height / 2]);
    const before = this.scale;
    this.scale = Math.min(SCALES.most, Math.max(SCALES.least, before * factor));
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

  /** @param {boolean} glide */
  #apply(glide) {
    this.world.classList.toggle("gliding", glide);
    this.world.style.transform = `translate(${this.#x}px, ${this.#y}px) scale(${this.scale})`;
  }
}

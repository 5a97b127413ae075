// A piece that is being dragged. It stays under the pointer by the half that was taken hold of.

import { make } from "../kletka.js";
import { thumbnail } from "./scene.js";

/** @import {Camera} from "./camera.js" */
/** @import {Piece, Point} from "./scene.js" */

export class Carrying {
  element = make("div", { className: "carried", hidden: true });
  #byTail = false;
  #camera;

  /** @param {Camera} camera */
  constructor(camera) {
    this.#camera = camera;
  }

  /** @param {Piece} piece @param {number} turn @param {Point} from of the window @param {Element} shown the piece as it stands */
  begin(piece, turn, from, shown) {
    const { left, top, width, height } = shown.getBoundingClientRect();
    const [x, y] = piece.tails?.[turn] ?? [0, 0];
    this.#byTail = (from[0] - left - width / 2) * x + (from[1] - top - height / 2) * y > 0;
    this.element.replaceChildren(thumbnail(piece, turn));
    this.element.hidden = false;
  }

  /** Follow the pointer, and say where in the window the piece's first cell then is. @param {Piece} piece @param {number} turn @param {Point} point @returns {Point} */
  move(piece, turn, [x, y]) {
    const { scale } = this.#camera;
    const [dx, dy] = (piece.tails?.[turn] ?? [0, 0]).map((length) => length * scale);
    const [left, top] = this.#byTail ? [x - dx, y - dy] : [x, y];
    const width = `${2 * piece.reach * scale}px`;
    Object.assign(this.element.style, { left: `${left + dx / 2}px`, top: `${top + dy / 2}px`, width });
    return [left, top];
  }
}

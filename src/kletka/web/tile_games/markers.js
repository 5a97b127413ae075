// Tsuro's markers, which glide along their paths and leave them coloured.

import { at, draw } from "../shared/table/scene.js";

/** @typedef {{picture: string, paint: string, start: [number, number], trail: string, out: boolean}} Marker */

/** In the table's units, of which a tile has 50. */
const SPEED_A_SECOND = 130;

export class Markers {
  element = draw("g");
  /** How far along its trail each marker is. @type {number[]} */
  #travelled = [];
  #frame = 0;

  /** A marker whose trail has grown glides on from wherever it is; any other jumps. @param {Marker[]} markers */
  show(markers) {
    cancelAnimationFrame(this.#frame);
    const drawn = markers.map((marker) => {
      const attributes = { class: "trail", d: marker.trail, stroke: marker.paint };
      const trail = /** @type {SVGPathElement} */ (draw("path", attributes));
      const disc = draw("g", { class: "marker" });
      disc.innerHTML = marker.picture;
      return { marker, trail, disc, length: marker.trail ? trail.getTotalLength() : 0 };
    });
    this.element.replaceChildren(...drawn.map(({ trail }) => trail), ...drawn.map(({ disc }) => disc));
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const from = drawn.map((_, seat) => (still ? Infinity : (this.#travelled[seat] ?? Infinity)));
    const began = performance.now();

    const advance = () => {
      const gone = ((performance.now() - began) * SPEED_A_SECOND) / 1000;
      this.#travelled = drawn.map(({ marker, trail, disc, length }, seat) => {
        const distance = Math.min(length, from[seat] + gone);
        const point = length ? trail.getPointAtLength(distance) : null;
        disc.setAttribute("transform", at(point ? [point.x, point.y] : marker.start));
        disc.classList.toggle("out", marker.out && distance === length);
        trail.style.strokeDasharray = `${distance} ${length}`;
        return distance;
      });
      const moving = drawn.some(({ length }, seat) => this.#travelled[seat] < length);
      if (moving) this.#frame = requestAnimationFrame(advance);
    };
    advance();
  }
}

// <chain-walk>: reads a chain one link at a time, and shows as much of it as has been read.

import { find, findAll, make, say } from "../shared/kletka.js";

/** @typedef {{depth: number, text?: string, html?: string}} Stop */

export class Walk extends HTMLElement {
  /** @type {Stop[]} */
  #stops = [];
  /** @type {ParentNode} */
  #picture = this;
  /** -1 shows the whole chain. */
  #at = -1;
  #back = make("button", { type: "button", onclick: () => this.#go(this.#at - 1) });
  #on = make("button", { type: "button", onclick: () => this.#go(this.#at + 1) });
  #place = make("span", { className: "muted" });
  #sentence = make("p", { role: "status" });

  connectedCallback() {
    for (const button of [this.#back, this.#on]) button.dataset.repeats = "";
    this.#back.textContent = say("sudoku-solver.walk.back");
    this.replaceChildren(make("div", { className: "row" }, this.#back, this.#on, this.#place), this.#sentence);
  }

  /** @param {Stop[]} stops @param {ParentNode} picture holds the SVG that draws them */
  follow(stops, picture) {
    this.#stops = stops;
    this.#picture = picture;
    this.hidden = !stops.length;
    if (stops.length) this.#go(-1);
  }

  /** @param {number} at */
  #go(at) {
    const stop = this.#stops[at];
    this.#at = stop ? at : -1;
    if (!stop && document.activeElement === this.#back) this.#on.focus();
    this.#back.disabled = !stop;
    const total = this.#stops.length;
    this.#on.textContent = say(`sudoku-solver.walk.${stop ? (at + 1 < total ? "on" : "whole") : "start"}`);
    this.#place.textContent = stop ? say("sudoku-solver.walk.place", { number: at + 1, total }) : "";
    if (stop?.html) this.#sentence.innerHTML = stop.html;
    else this.#sentence.textContent = stop?.text ?? "";
    this.#sentence.style.setProperty("--depth", String(stop?.depth ?? 0));

    // A nested argument leaves the picture once it has made its point.
    const standing = new Set();
    for (let index = this.#at, depth = Infinity; index >= 0; index--) {
      if (this.#stops[index].depth <= depth) standing.add(index);
      depth = Math.min(depth, this.#stops[index].depth);
    }
    const drawing = find("svg", SVGSVGElement, this.#picture);
    drawing.classList.toggle("walking", Boolean(stop));
    if (stop) for (const part of [drawing, this]) part.scrollIntoView({ block: "nearest" });
    for (const group of findAll("[data-stop]", SVGElement, this.#picture)) {
      group.classList.toggle("read", standing.has(Number(group.dataset.stop)));
      group.classList.toggle("current", Number(group.dataset.stop) === this.#at);
    }
  }
}

customElements.define("chain-walk", Walk);

// Chomp inside the match page: the bar, the overlay of winning bites, and export.

import { api, make, say } from "../shared/kletka.js";
import { Newest } from "../shared/newest.js";
import { ChompBar, onBite } from "./bar.js";

/**
 * @typedef {{board?: string, number?: string, poison: string, bites: string[]}} Game
 * @typedef {{board: {picture: string, game: Game, solved: boolean, unsolved: string}, active: boolean}} Frame
 */

class ChompBoard extends HTMLElement {
  #bar = new ChompBar();
  #overlay = Object.assign(document.createElement("input"), { type: "checkbox", id: "overlay" });
  #verdict = make("p", { className: "notice", id: "verdict", role: "status" });
  #unsolved = make("p", { className: "notice", id: "unsolved" });
  #exports = ["position", "strip"].map((show) => ({
    show,
    link: make("a", {}, say(`chomp-pages.script.save.${show}`)),
  }));
  /** @type {Frame | undefined} */
  #frame;
  #suggestion = "";
  #analysis = new Newest();

  connectedCallback() {
    const overlay = make("label", { className: "check" }, this.#overlay, say("chomp-pages.script.overlay"));
    const links = make("span", { className: "links" }, ...this.#exports.map(({ link }) => link));
    const tools = make("div", { className: "row tools" }, overlay, links);
    this.replaceChildren(make("div", { className: "stack" }, this.#bar, tools, this.#verdict, this.#unsolved));
    this.#overlay.onchange = () => this.#frame && this.show({ ...this.#frame });
    onBite(this.#bar, (bite) => {
      this.dispatchEvent(new CustomEvent("move", { bubbles: true, detail: { actions: [bite] } }));
    });
  }

  /** @param {Frame} frame */
  show(frame) {
    const { picture, game, solved } = frame.board;
    this.#frame = frame;
    this.#suggestion = "";
    this.#bar.draw(picture, frame.active);
    for (const { show, link } of this.#exports) {
      const { bites, ...options } = game;
      const query = new URLSearchParams([...Object.entries({ ...options, show }), ...bites.map((bite) => ["bites", bite])]);
      link.href = `/api/chomp/picture?${query}`;
    }
    if (!this.#overlay.checked) this.#verdict.replaceChildren();
    if (solved) this.#unsolved.replaceChildren();
    if (this.#overlay.checked || !solved) this.#analyse(frame);
  }

  /** @param {string[]} actions */
  suggest([bite = ""]) {
    this.#suggestion = bite;
    this.#bar.suggest(bite);
  }

  /** @param {Frame} frame */
  async #analyse(frame) {
    const solve = this.#overlay.checked;
    const answer = await this.#analysis.run((signal) => api("/api/chomp/solve", { ...frame.board.game, solve }, { signal }));
    if (frame !== this.#frame) return;
    this.#unsolved.textContent = answer.solved ? "" : frame.board.unsolved;
    if (!solve) return;
    this.#verdict.textContent = answer.verdict;
    this.#bar.draw(answer.picture, frame.active);
    if (this.#suggestion) this.#bar.suggest(this.#suggestion);
  }
}

customElements.define("chomp-board", ChompBoard);

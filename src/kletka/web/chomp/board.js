// Chomp inside the match page: the bar, the overlay of winning bites, and export.

import { addressOf, api, find, findAll, keepInAddress, make, say } from "../shared/kletka.js";
import { Newest } from "../shared/newest.js";
import { asPart, zoomButtons } from "../shared/table/screen.js";
import { ChompBar, onBite } from "./bar.js";
import { tryReplies } from "./replies.js";

/**
 * @typedef {{board?: string, number?: string, poison: string, bites: string[]}} Game
 * @typedef {{board: {picture: string, game: Game, solved: boolean, unsolved: string}, active: boolean}} Frame
 */

/** Of the picture's own size, at which a square is 48 pixels. A bar that would have to be smaller scrolls. */
const SCALES = { least: 0.1, most: 2 };
const PADDING_PIXELS = 8;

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
  /** @type {string[]} */
  #pending = [];
  #zoom = 1;
  #analysis = new Newest();

  connectedCallback() {
    const { frame, actions } = this.#bar;
    const overlay = make("label", { className: "check" }, this.#overlay, say("chomp-pages.script.overlay"));
    const links = make("p", { className: "row more-links" }, ...this.#exports.map(({ link }) => link));
    this.#bar.toggleAttribute("data-fitted");
    actions.className = "action";
    this.#bar.append(asPart("board", make("div", { className: "stage" }, frame, zoomButtons(this))), asPart("action", actions));
    // Friends in a room get no hints, and so no overlay either.
    this.replaceChildren(this.#bar, ...(document.getElementById("hint") ? [overlay] : []));
    find("#board-more", HTMLElement).append(this.#verdict, this.#unsolved, links);
    new ResizeObserver(() => this.zoom(1)).observe(find(".stage", HTMLElement, this));
    this.#overlay.checked = this.#overlay.isConnected && new URLSearchParams(location.search).has("overlay");
    this.#overlay.onchange = () => {
      keepInAddress({ overlay: this.#overlay.checked ? "on" : null });
      if (this.#frame) this.show({ ...this.#frame }, this.#pending);
    };
    onBite(this.#bar, (bite) => {
      this.dispatchEvent(new CustomEvent("move", { bubbles: true, detail: { actions: [bite] } }));
    });
  }

  /** @param {Frame} frame @param {string[]} [pending] a bite that the server has yet to answer */
  show(frame, pending = []) {
    const { picture, game, solved } = frame.board;
    [this.#frame, this.#pending, this.#suggestion] = [frame, pending, pending[0] ?? ""];
    this.#draw(picture, frame.active);
    for (const { show, link } of this.#exports) {
      const { bites, ...options } = game;
      const query = new URLSearchParams([...Object.entries({ ...options, show }), ...bites.map((bite) => ["bites", bite])]);
      link.href = addressOf(`/api/chomp/picture?${query}`);
    }
    if (!this.#overlay.checked) this.#verdict.replaceChildren();
    if (solved) this.#unsolved.replaceChildren();
    if (!pending.length && (this.#overlay.checked || !solved)) this.#analyse(frame);
  }

  /** @param {string[]} actions */
  suggest([bite = ""]) {
    this.#suggestion = bite;
    if (bite) this.#bar.letGo(); // or the button would make another move than the one outlined
    this.#bar.suggest(bite);
  }

  /** Let the player see why a move wins. @param {string[]} actions */
  tryReplies([bite]) {
    return this.#frame && tryReplies(this.#frame.board.game, bite);
  }

  /** Enlarge the bar about the middle of what is in view. @param {number} factor */
  zoom(factor) {
    const { frame } = this.#bar;
    const svg = frame.querySelector("svg");
    if (!svg) return;
    const { width, height } = svg.viewBox.baseVal;
    const room = Math.min((frame.offsetWidth - PADDING_PIXELS) / width, (frame.offsetHeight - PADDING_PIXELS) / height);
    const fitted = Math.max(SCALES.least, Math.min(SCALES.most, room));
    const x = (frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth;
    const y = (frame.scrollTop + frame.clientHeight / 2) / frame.scrollHeight;
    this.#zoom = Math.max(1, Math.min(SCALES.most / fitted, this.#zoom * factor));
    frame.style.setProperty("--bar-width", `${Math.floor(width * fitted * this.#zoom)}px`);
    if (factor === 1) return;
    frame.scrollTo(x * frame.scrollWidth - frame.clientWidth / 2, y * frame.scrollHeight - frame.clientHeight / 2);
  }

  fit() {
    this.#zoom = 1;
    this.zoom(1);
  }

  /** @param {string} picture @param {boolean} active */
  #draw(picture, active) {
    this.#bar.draw(picture, active);
    this.classList.toggle("idle", !active);
    this.zoom(1);
    if (this.#suggestion) this.#bar.suggest(this.#suggestion);
    for (const bite of findAll(".bite", SVGElement, this)) bite.classList.toggle("pending", this.#pending.length > 0);
  }

  /** @param {Frame} frame */
  async #analyse(frame) {
    const solve = this.#overlay.checked;
    const answer = await this.#analysis.run((signal) => api("/api/chomp/solve", { ...frame.board.game, solve }, { signal }));
    if (frame !== this.#frame) return;
    this.#unsolved.textContent = answer.solved ? "" : frame.board.unsolved;
    if (!solve) return;
    this.#verdict.textContent = answer.verdict;
    this.#draw(answer.picture, frame.active);
  }
}

customElements.define("chomp-board", ChompBoard);

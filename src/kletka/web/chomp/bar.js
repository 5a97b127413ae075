// The server's picture of the chocolate, made usable by pointer, touch and keyboard.
// It knows no rules: each square arrives with its name and the outline of its bite.

import { findAll, make, say } from "../shared/kletka.js";

// A picture's own size suits paper. On screen it may grow, and it scrolls rather than shrink too far.
const LARGEST = 1.5;
const SMALLEST = 0.5;

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Fires `bite`, with the square as its detail. With `data-editable`, eaten squares can be picked too.
 * With `data-at-once`, a touch needs no confirming.
 * With `data-fitted`, the page sizes the picture, and the button that confirms a touch keeps its place.
 */
export class ChompBar extends HTMLElement {
  frame = make("div", { className: "scroll" });
  #confirm = make("button", { type: "button", className: "main primary", hidden: true });
  actions = make("div", { className: "row confirm" }, this.#confirm);
  /** @type {SVGGElement[]} */
  #squares = [];
  /** @type {SVGGElement | undefined} the square that a touch has outlined, waiting for a second */
  #touched;
  /** @type {SVGGElement | undefined} */
  #suggested;
  #byTouch = false;
  #lastVisited = "";
  #hadFocus = false;

  constructor() {
    super();
    const frame = this.frame;
    frame.addEventListener("pointerdown", (event) => (this.#byTouch = event.pointerType === "touch"));
    frame.addEventListener("pointerover", (event) => event.pointerType === "touch" || this.#outline(this.#at(event)));
    frame.addEventListener("pointerleave", () => this.#outline(this.#touched));
    frame.addEventListener("focusin", (event) => this.#visit(this.#at(event)));
    frame.addEventListener("focusout", () => this.#outline(this.#touched));
    frame.addEventListener("click", (event) => this.#click(this.#at(event)));
    frame.addEventListener("keydown", (event) => this.#press(event));
    this.#confirm.addEventListener("click", () => this.#take(this.#touched));
  }

  get #editable() {
    return this.hasAttribute("data-editable");
  }

  get #atOnce() {
    return this.#editable || this.hasAttribute("data-at-once");
  }

  get #fitted() {
    return this.hasAttribute("data-fitted");
  }

  /**
   * @param {string} picture SVG from our server, or nothing
   * @param {boolean} active whether squares can be picked
   */
  draw(picture, active) {
    // While the opponent moves there is nothing to focus, so the focus is remembered until there is.
    const focused = document.activeElement;
    this.#hadFocus = this.frame.contains(focused) || (this.#hadFocus && focused === document.body);
    if (!this.frame.parentNode) this.append(this.frame);
    if (active && !this.#atOnce && !this.actions.parentNode) this.append(this.actions);
    this.frame.innerHTML = picture;
    this.#suggested = undefined;
    const svg = this.frame.querySelector("svg");
    if (svg && !this.#fitted) {
      const { width } = svg.viewBox.baseVal;
      Object.assign(svg.style, { width: `${width * LARGEST}px`, minWidth: `${width * SMALLEST}px` });
      svg.style.minHeight = `${svg.viewBox.baseVal.height * SMALLEST}px`;
    }
    this.#squares = active ? findAll(this.#editable ? "[data-bite]" : ".square", SVGGElement, this.frame) : [];
    for (const square of this.#squares) {
      square.role = "button";
      square.tabIndex = -1;
      square.ariaLabel = this.#name(square);
    }
    // The solver's answer may draw the bar again between a touch and its confirmation.
    this.#touch(this.#find(this.#touched?.dataset.bite ?? ""));
    const first = this.#find(this.#lastVisited) ?? this.#squares[this.#squares.length - 1];
    if (first) this.frame.removeAttribute("tabindex");
    const entrance = first ?? this.frame; // a picture that scrolls must be reachable even when it is idle
    entrance.tabIndex = 0;
    if (first && this.#hadFocus) first.focus({ preventScroll: true });
  }

  /** Keep a bite outlined. @param {string} bite */
  suggest(bite) {
    this.#suggested = findAll(".square", SVGGElement, this.frame).find((square) => square.dataset.bite === bite);
    this.#lastVisited = bite;
    this.#outline(this.#touched);
  }

  /** Forget a touch that waits to be confirmed. */
  letGo() {
    this.#touch(undefined);
  }

  /** @param {string} bite */
  #find(bite) {
    return this.#squares.find((square) => square.dataset.bite === bite);
  }

  /** @param {Event} event */
  #at({ target }) {
    return this.#squares.find((square) => target instanceof Node && square.contains(target));
  }

  /** @param {SVGGElement} square */
  #name(square) {
    const kind = square.matches(".eaten") ? "eaten" : square.matches(".poison") ? "poison" : "plain";
    const star = square.querySelector(".star");
    return say(`chomp-pages.script.squares.${star ? "winning" : kind}`, { name: square.dataset.name ?? "" });
  }

  /** @param {SVGGElement | undefined} square */
  #outline(square) {
    const outline = (square ?? this.#suggested)?.dataset.outline ?? "";
    for (const path of this.frame.querySelectorAll(".bite path")) path.setAttribute("d", outline);
  }

  /** @param {SVGGElement | undefined} square */
  #visit(square) {
    if (!square) return;
    for (const other of findAll("[tabindex='0']", SVGGElement, this.frame)) other.tabIndex = -1;
    square.tabIndex = 0;
    this.#lastVisited = square.dataset.bite ?? "";
    if (square.matches(":focus-visible")) this.#outline(square);
  }

  /** @param {SVGGElement | undefined} square */
  #click(square) {
    if (!this.#byTouch || this.#atOnce || (square && square === this.#touched)) return this.#take(square);
    this.#touch(square);
  }

  /** @param {SVGGElement | undefined} square */
  #touch(square) {
    this.#touched = square;
    this.#outline(square);
    Object.assign(this.#confirm, { hidden: !square && !this.#fitted, disabled: !square });
    if (square) this.#confirm.textContent = say("chomp-pages.script.confirm", { name: square.dataset.name ?? "" });
    else if (this.#fitted) this.#confirm.textContent = say("match-page.script.choose-a-square");
  }

  /** @param {SVGGElement | undefined} square */
  #take(square) {
    this.#touched = undefined;
    if (square) this.dispatchEvent(new CustomEvent("bite", { detail: square.dataset.bite }));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const square = this.#at(event);
    const arrow = ARROWS[event.key];
    if (!square || !(arrow || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    event.stopPropagation();
    if (arrow) nearest(square, this.#squares, arrow)?.focus();
    else this.#take(square);
  }
}

/**
 * The closest square in a direction, straight ahead if there is one. This also steps between layers.
 * @param {SVGGElement} from
 * @param {SVGGElement[]} squares
 * @param {[number, number]} direction
 */
function nearest(from, squares, [right, down]) {
  /** @param {SVGGElement} square */
  const place = (square) => square.transform.baseVal.getItem(0).matrix;
  const start = place(from);
  const ahead = squares.flatMap((square) => {
    const [x, y] = [place(square).e - start.e, place(square).f - start.f];
    const forwards = x * right + y * down;
    return forwards > 0 ? [{ square, cost: forwards + 100 * Math.abs(x * down + y * right) }] : [];
  });
  return ahead.sort((a, b) => a.cost - b.cost)[0]?.square;
}

/**
 * Call `listener` with each square that is picked on `bar`.
 * @param {ChompBar} bar
 * @param {(square: string) => unknown} listener
 */
export function onBite(bar, listener) {
  bar.addEventListener("bite", (event) => listener(/** @type {CustomEvent<string>} */ (event).detail));
}

customElements.define("chomp-bar", ChompBar);

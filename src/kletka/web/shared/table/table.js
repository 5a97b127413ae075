// <tile-table>: a table that pans and zooms, and a tray of tiles to lay on it. It knows no rules.
//
// Call `show(scene)` with the data of a `Table`. Its events bubble: `tile-lay` {piece, place, turn, vacated},
// which is `vacated` if the piece itself covers that place; `tile-lift` {piece}; and `place-choose` {place},
// whose place is null when none is chosen.

import { announce, find, findAll, make, say } from "../kletka.js";
import { Camera } from "./camera.js";
import { Carrying } from "./carrying.js";
import { listenToKeys, listenToPointers } from "./gestures.js";
import { angle, at, draw, drawLaid, drawPlace, EMPTY, nearest, turnable } from "./scene.js";
import { asPart, tool, zoomButtons } from "./screen.js";
import { fillTray } from "./tray.js";

/** @import {Laid, Piece, Place, Point, Scene} from "./scene.js" */

/** How far from a place's centre, in the table's units, a tap still means that place. */
const TAP_REACH = 52;
const MARGINS = { centres: 60, given: 12 };

export class TileTable extends HTMLElement {
  /** The selected piece, in the tray or on the table. @type {Piece | undefined} */
  piece;
  /** The chosen place, or the movable tile that the keyboard is on. @type {Place | Laid | undefined} */
  #spot;
  /** @type {Scene} */
  #scene = EMPTY;
  /** Each piece's turns, never reduced, so that it spins the short way. @type {Map<string, number>} */
  #turns = new Map();

  #under = draw("g");
  #places = draw("g");
  #laid = draw("g");
  #over = draw("g", { class: "overlay" });
  /** For the page to draw in, above the scene. `show` leaves it alone. */
  overlay = draw("g", { class: "overlay" });
  #preview = draw("g", { class: "preview" });
  /** Likewise, above the preview too. */
  topmost = draw("g", { class: "overlay" });
  #layers = [this.#under, this.#places, this.#laid, this.#over, this.overlay, this.#preview, this.topmost];
  #world = draw("g", { class: "world" }, ...this.#layers);

  felt = make("div", { className: "felt", tabIndex: 0, role: "application", ariaLabel: say("table.script.table") });
  tray = make("div", { className: "tray", role: "group", ariaLabel: say("table.script.tray") });
  camera = new Camera(this.felt, this.#world);
  #carrying = new Carrying(this.camera);
  #turners = [tool("turn-left", "↺", () => this.turn(1)), tool("turn-right", "↻", () => this.turn(-1))];
  #layer = make("button", { type: "button", name: "lay", className: "main primary" }, say("table.script.lay"));
  #lifter = make("button", { type: "button", name: "lift", className: "main", hidden: true }, say("table.script.lift"));

  connectedCallback() {
    if (this.felt.parentNode) return;
    const stage = make("div", { className: "stage" }, this.felt, zoomButtons(this.camera));
    const tools = make("div", { className: "action" }, ...this.#turners, this.#layer, this.#lifter);
    this.felt.append(draw("svg", { "aria-hidden": "true" }, this.#world));
    this.felt.ariaDescription = say("table.script.keys");
    this.append(asPart("board", stage), asPart("hand", this.tray), asPart("action", tools), this.#carrying.element);
    this.#layer.onclick = () => this.#commit();
    this.#lifter.onclick = () => this.lift();
    listenToPointers(this);
    listenToKeys(this);
    this.#refresh();
  }

  /** The camera, the focus and whatever is still there to be selected stay as they were. @param {Scene} scene */
  show(scene) {
    const focused = this.tray.contains(document.activeElement);
    this.#scene = scene;
    for (const { piece, turn, movable } of scene.laid) if (movable) this.#turns.set(piece.key, turn);
    this.#under.innerHTML = scene.under;
    this.#over.innerHTML = scene.over;
    this.#places.replaceChildren(...scene.places.map(drawPlace));
    this.#laid.replaceChildren(...scene.laid.map(drawLaid));
    this.#preview.replaceChildren();
    fillTray(this.tray, scene, (piece) => this.#turnOf(piece));
    if (scene.in_view.length) this.camera.follow(scene.in_view, MARGINS.given);
    else this.camera.follow([...scene.places, ...scene.laid].map((spot) => spot.centre), MARGINS.centres);
    if (focused) this.felt.focus({ preventScroll: true });

    const kept = this.#pieces.find((piece) => piece.key === this.piece?.key);
    this.#spot = this.#spots.find((spot) => spot.key === this.#spot?.key);
    this.piece = undefined;
    if (scene.active) this.#select(kept ?? (scene.hand.length === 1 ? scene.hand[0] : undefined));
    this.#refresh();
  }

  /** Preview a placement. @param {string} piece @param {string} place @param {number} turn */
  propose(piece, place, turn) {
    this.piece = this.#pieces.find(({ key }) => key === piece);
    this.#turns.set(piece, turn);
    this.#choose(this.#scene.places.find(({ key }) => key === place));
  }

  /** The piece that a pointer event is on, if it can be handled. @param {Event} event */
  pieceOf(event) {
    const target = /** @type {Element} */ (event.target).closest("[data-piece], .movable");
    const key = target?.getAttribute("data-piece") ?? target?.getAttribute("data-laid");
    return this.#pieces.find((piece) => piece.key === key);
  }

  /** Select a piece, or turn it if it is selected already. @param {Piece} piece */
  take(piece) {
    if (piece === this.piece) return this.turn(-1);
    this.#select(piece);
    if (!this.#scene.confirm) this.#spot = this.#lying;
    this.#refresh();
  }

  /** @param {number} number */
  takeNumber(number) {
    const piece = this.#scene.active ? this.#scene.hand[number - 1] : undefined;
    if (!piece) return;
    this.take(piece);
    this.felt.focus({ preventScroll: true });
    this.#tell();
  }

  /** Turn the selected piece, to the next turn that fits if it is on a place where any does. @param {number} way */
  turn(way) {
    if (!this.piece) return;
    this.#turns.set(this.piece.key, this.#turnOf(this.piece) + way);
    this.#snap(way);
    const lying = this.#lying;
    if (lying && !this.#place) this.#emitLay(lying.key);
    this.#refresh();
    this.#tell();
  }

  /** @param {Point} point of the window @param {Piece | undefined} piece */
  tap(point, piece) {
    if (piece) return this.take(piece);
    this.#choose(this.#placeAt(point));
    if (!this.#scene.confirm) this.#commit();
  }

  /** @param {Piece} piece @param {Point} from where in the window it was taken hold of @param {Point} point where it is now */
  drag(piece, from, point) {
    const carried = this.#carrying.element;
    if (carried.hidden) {
      const key = CSS.escape(piece.key);
      const shown = find(`.tray [data-piece="${key}"], .movable[data-laid="${key}"]`, Element, this);
      this.#carrying.begin(piece, this.#position(piece), from, shown);
      this.#select(piece);
      this.classList.add("dragging");
    }
    const firstCell = this.#carrying.move(piece, this.#position(piece), point);
    const place = this.camera.contains(point) ? this.#placeAt(firstCell, this.#lying?.tail) : undefined;
    carried.style.opacity = place ? "0" : "1";
    this.#choose(place);
  }

  /** @param {Point | null} point of the window, or null if the drag was broken off */
  drop(point) {
    this.#carrying.element.hidden = true;
    this.classList.remove("dragging");
    if (point && !this.camera.contains(point)) this.lift();
    else if (point && !this.#scene.confirm) this.#commit();
  }

  /** Move to the nearest place in a direction. @param {Point} direction */
  step([x, y]) {
    const next = this.#spot
      ? nearest(this.#spots, this.#spot.centre, (dx, dy) => {
          const along = dx * x + dy * y;
          return along > 1 ? along + 2 * Math.abs(dx * y - dy * x) : Infinity;
        })
      : (this.#open[0] ?? this.#spots[0]);
    this.#goTo(next ?? this.#spot);
  }

  /** Move on through the places where the selected piece, or any piece, fits. @param {number} way */
  nextPlace(way) {
    const places = this.#open.length ? this.#open : this.#spots;
    const index = places.findIndex((place) => place === this.#spot);
    this.#goTo(places[((index < 0 ? Math.min(way, 0) : index + way) + places.length) % places.length]);
  }

  enter() {
    if (this.#spot && "piece" in this.#spot) this.take(this.#spot.piece);
    else this.#commit();
  }

  cancel() {
    this.piece = undefined;
    this.#choose(undefined);
  }

  lift() {
    if (this.#lying) this.#emit("tile-lift", { piece: this.piece?.key });
  }

  get #movable() {
    return this.#scene.laid.filter((laid) => laid.movable);
  }

  get #pieces() {
    return this.#scene.active ? [...this.#scene.hand, ...this.#movable.map((laid) => laid.piece)] : [];
  }

  /** @returns {(Place | Laid)[]} */
  get #spots() {
    return [...this.#scene.places, ...this.#movable];
  }

  get #place() {
    return this.#spot && "outline" in this.#spot ? this.#spot : undefined;
  }

  /** Where the selected piece lies, if it is on the table. */
  get #lying() {
    return this.#movable.find((laid) => laid.piece === this.piece);
  }

  /** The places where the selected piece fits, or with none selected, any piece. */
  get #open() {
    const pieces = this.piece ? [this.piece] : this.#pieces;
    return this.#scene.places.filter((place) => pieces.some((piece) => this.#fitting(piece, place).length));
  }

  /** Whether the preview is known to break a rule. */
  get #misfit() {
    const { piece } = this;
    if (!piece || !this.#place || !this.#scene.legal) return false;
    return !this.#fitting(piece, this.#place).includes(this.#position(piece));
  }

  /** @param {Piece} piece @param {Place} place */
  #fitting(piece, place) {
    return this.#scene.legal?.[piece.key]?.[place.key] ?? [];
  }

  /** @param {Piece} piece */
  #turnOf(piece) {
    return this.#turns.get(piece.key) ?? 0;
  }

  /** @param {Piece} piece */
  #position(piece) {
    return ((this.#turnOf(piece) % piece.turns) + piece.turns) % piece.turns;
  }

  /** @param {Point} point of the window @param {Place} [vacated] a covered place that counts as free */
  #placeAt(point, vacated) {
    const places = vacated ? [vacated, ...this.#scene.places] : this.#scene.places;
    const covered = this.#scene.laid.flatMap(({ key, centre, tail }) => (tail ? [{ key, centre }, tail] : [{ key, centre }]));
    const taken = covered.filter(({ key }) => !places.some((place) => place.key === key));
    const within = (/** @type {number} */ dx, /** @type {number} */ dy) =>
      Math.hypot(dx, dy) <= TAP_REACH ? Math.hypot(dx, dy) : Infinity;
    const found = nearest([...places, ...taken], this.camera.toWorld(point), within);
    return places.find((place) => place === found);
  }

  /** A piece that has only one place goes straight to it. @param {Piece | undefined} piece */
  #select(piece) {
    this.piece = piece;
    const places = this.#open.length ? this.#open : this.#scene.places;
    if (piece && this.#scene.confirm && places.length === 1) this.#spot = places[0];
    this.#snap(-1);
  }

  /** @param {Place | Laid | undefined} spot */
  #choose(spot) {
    this.#spot = spot;
    this.#snap(-1);
    this.#refresh();
  }

  /** @param {Place | Laid | undefined} spot */
  #goTo(spot) {
    this.#choose(spot);
    if (spot) this.camera.reveal(spot.centre);
    this.felt.focus({ preventScroll: true });
    this.#tell();
  }

  /** @param {number} way */
  #snap(way) {
    const [piece, place] = [this.piece, this.#place];
    if (!piece || !place || !this.#fitting(piece, place).length) return;
    while (this.#misfit) this.#turns.set(piece.key, this.#turnOf(piece) + way);
  }

  #commit() {
    if (!this.piece || !this.#place) return;
    if (this.#layer === document.activeElement) this.felt.focus({ preventScroll: true });
    this.#emitLay(this.#place.key);
  }

  /** @param {string} place */
  #emitLay(place) {
    if (!this.piece) return;
    const vacated = place === this.#lying?.tail?.key;
    this.#emit("tile-lay", { piece: this.piece.key, place, turn: this.#position(this.piece), vacated });
  }

  /** @param {string} type @param {object} detail */
  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { bubbles: true, detail }));
  }

  #tell() {
    const [piece, place] = [this.piece, this.#place];
    const parts = [this.#spot && ("piece" in this.#spot ? this.#spot.piece : this.#spot).label];
    if (piece) parts.push(say("table.script.turned", { tile: piece.label, turn: this.#position(piece) }));
    const verdict = this.#misfit ? "table.script.misfit" : "table.script.fits";
    if (piece && place && this.#scene.legal) parts.push(say(verdict));
    announce(parts.filter(Boolean).join(". "));
  }

  /** Bring the classes, the preview and the buttons into line with the selection. */
  #refresh() {
    const [{ piece }, place, scene, open] = [this, this.#place, this.#scene, this.#open];
    scene.places.forEach((each, index) => {
      this.#places.children[index].classList.toggle("legal", open.includes(each));
      this.#places.children[index].classList.toggle("chosen", each === place);
    });
    scene.laid.forEach((laid, index) => {
      this.#laid.children[index].classList.toggle("selected", laid.movable && laid.piece === piece);
      this.#laid.children[index].classList.toggle("chosen", laid === this.#spot);
    });
    scene.hand.forEach((each, index) => {
      const playable = (place ? [place] : scene.places).some((where) => this.#fitting(each, where).length);
      this.tray.children[index].ariaPressed = String(each === piece);
      this.tray.children[index].classList.toggle("misfit", scene.active && !!scene.legal && !playable);
    });

    if (!piece || !place) this.#preview.replaceChildren();
    else {
      if (this.#preview.dataset.piece !== piece.key || !this.#preview.firstChild) {
        this.#preview.replaceChildren(turnable(piece, this.#turnOf(piece)), draw("polygon", { class: "rim" }));
      }
      this.#preview.dataset.piece = piece.key;
      this.#preview.lastElementChild?.setAttribute("points", piece.tails ? "" : place.outline);
      this.#preview.setAttribute("transform", at(place.centre));
      this.#preview.classList.toggle("misfit", this.#misfit);
    }
    const showing = "[aria-pressed=true] .turnable, .preview .turnable, .selected > .turnable, .carried .turnable";
    const turned = piece ? `rotate(${angle(piece, this.#turnOf(piece))})` : "";
    for (const group of findAll(showing, SVGElement, this)) group.style.transform = turned;

    for (const button of this.#turners) button.disabled = !piece || piece.turns === 1;
    Object.assign(this.#layer, { hidden: !scene.confirm, disabled: !piece || !place });
    Object.assign(this.#lifter, { hidden: scene.confirm, disabled: !this.#lying });
    this.#emit("place-choose", { place: place?.key ?? null });
  }
}

customElements.define("tile-table", TileTable);

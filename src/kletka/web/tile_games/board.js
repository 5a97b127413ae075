// <tile-game>: any of the four tile games on the match page. It draws what app/matches/presenters/tile_games.py presents.

import { find, findAll, make, say } from "../shared/kletka.js";
import { at, centreOf, draw, thumbnail, turnable } from "../shared/table/scene.js";
import { asPart } from "../shared/table/screen.js";
import { TileTable } from "../shared/table/table.js";
import { Markers } from "./markers.js";

/** @import {Laid, Piece, Point, Scene} from "../shared/table/scene.js" */
/**
 * @typedef {{seat: number, pieces: Piece[], hidden: number, note: string, mark: string}} Holding
 * @typedef {{label: string, action: string, primary?: boolean, mark?: string, off?: boolean, ask?: string}} Command
 * @typedef {{seat: number, text: string, strokes: string[], shown: boolean}} Score
 * @typedef {{table: Scene, advice: string, axes: [Point, Point], outline: string,
 *   playable: {piece: Piece, spellings: string[]}[], unseen: Piece[], unseen_title: string,
 *   fitting: Record<string, number[]>, holdings: Holding[], open_hands: boolean, commands: Command[],
 *   scores: Score[], most_exchanged: number | null, markers: import("./markers.js").Marker[]}} Board
 * @typedef {{board: Board, seat: number | null, turn: number | null, active: boolean, names: string[]}} Frame
 */

/** @param {Piece} piece */
const smallTile = (piece) =>
  make("span", { className: "small-tile", role: "img", ariaLabel: piece.label }, thumbnail(piece));

/** @param {string} markup of our own drawing */
const mark = (markup) => make("span", { className: "swatch", innerHTML: markup });

/** @param {Holding} holding @param {string} name */
function holdingItem({ pieces, hidden, note, mark: swatch }, name) {
  const notes = [hidden ? say("tile-board.script.hidden", { count: hidden }) : "", note].filter(Boolean);
  const heading = make("span", {}, mark(swatch), make("b", {}, name), " ", notes.join(" · "));
  return make("li", {}, heading, ...pieces.map(smallTile));
}

/** Outlines, masked along the middle so that each path keeps its pattern. @param {Score[]} scores */
function highlights(scores) {
  const d = scores.flatMap((score) => score.strokes).join("");
  const everywhere = { x: -9000, y: -9000, width: 18000, height: 18000 };
  const hollow = [draw("rect", { ...everywhere, fill: "white" }), draw("path", { d, stroke: "black" })];
  return [
    draw("mask", { id: "hollow", maskUnits: "userSpaceOnUse", ...everywhere }, ...hollow),
    draw("g", { mask: "url(#hollow)" }, draw("path", { d, class: "halo" }), draw("path", { d, class: "edge" })),
  ];
}

/** The tile or marker that an action would lay, if any. @param {Board} board @param {string} action @returns {Laid[]} */
function laidBy({ table, playable, axes }, action) {
  const point = table.places.find(({ key }) => key === action);
  if (point) return table.hand.map((piece) => ({ piece, key: action, centre: point.centre, turn: 0, movable: false }));
  const [word, spelling, key] = action.split(" ");
  const tile = playable.find(({ spellings }) => spellings.includes(spelling));
  if (word !== "lay" || !tile) return [];
  return [{ piece: tile.piece, key, centre: centreOf(key, axes), turn: tile.spellings.indexOf(spelling), movable: false }];
}

/** @param {Scene} scene @param {Laid[]} pending @returns {Scene} */
const withPending = (scene, pending) => ({
  ...scene,
  hand: scene.hand.filter(({ key }) => !pending.some(({ piece }) => piece.key === key)),
  laid: [...scene.laid, ...pending.map((laid) => ({ ...laid, pending: true }))],
});

class TileGame extends HTMLElement {
  /** @type {Frame | undefined} */
  #frame;
  /** @type {string | null} */
  #place = null;
  #table = new TileTable();
  #markers = new Markers();
  #highlights = draw("g", { class: "highlights" });
  #ghosts = draw("g", { class: "ghosts" });
  #extras = asPart("action", make("div", { className: "extras" }));
  #holdings = make("ul", { className: "holdings" });
  #unseen = make("details", { className: "unseen-tiles" }, make("summary"), make("p"), make("div"));
  #scores = make("div", { className: "scores" });
  #scoring = make("details", {}, make("summary", {}, say("tile-board.script.scores")), this.#scores);

  connectedCallback() {
    this.append(this.#table);
    const keys = make("p", { className: "muted keys" }, say("table.script.keys"));
    find("#board-more", HTMLElement).append(this.#holdings, this.#unseen, this.#scoring, keys);
    this.#unseen.ontoggle = () => this.#showUnseen();
    this.#table.overlay.append(this.#highlights, this.#ghosts);
    this.#table.topmost.append(this.#markers.element);
    this.addEventListener("tile-lay", (event) => {
      const { piece, place, turn } = /** @type {CustomEvent} */ (event).detail;
      const tile = this.#frame?.board.playable.find((each) => each.piece.key === piece);
      this.#move([tile ? `lay ${tile.spellings[turn]} ${place}` : place]);
    });
    this.addEventListener("place-choose", (event) => {
      const { place } = /** @type {CustomEvent} */ (event).detail;
      if (place === this.#place) return;
      this.#place = place;
      this.#showUnseen();
    });
  }

  /** @param {Frame} frame @param {string[]} [pending] a move that the server has yet to answer */
  show(frame, pending = []) {
    const { board, active, names } = frame;
    const focused = this.#extras.contains(document.activeElement);
    this.#frame = frame;
    this.querySelector("dialog")?.close();
    const own = board.open_hands ? board.holdings[frame.seat ?? frame.turn ?? -1] : undefined;
    const scene = { ...board.table, hand: own?.pieces ?? board.table.hand, active };
    this.#table.show(withPending(scene, pending.flatMap((action) => laidBy(board, action))));
    this.#extras.replaceChildren(...this.#commands(frame, pending));
    if (this.#extras.firstChild) this.append(this.#extras);
    else this.#extras.remove();
    if (focused) this.#table.felt.focus({ preventScroll: true });
    const others = board.holdings.filter((each) => each !== own && (each.pieces.length || each.hidden || each.note));
    this.#holdings.replaceChildren(...others.map((holding) => holdingItem(holding, names[holding.seat])));
    this.#holdings.hidden = !others.length;
    this.#scoring.hidden = !board.scores.length;
    this.#scores.replaceChildren(...board.scores.map((score) => this.#scoreButton(score, names[score.seat])));
    this.#highlights.replaceChildren(...highlights(board.scores.filter((score) => score.shown)));
    this.#ghosts.replaceChildren();
    this.#markers.show(board.markers);
    this.#showUnseen();
  }

  /** Show where the tiles of a move would lie. @param {string[]} actions */
  suggest(actions) {
    if (!this.#frame) return;
    const { board } = this.#frame;
    this.#table.cancel();
    const ghosts = actions.flatMap((action) => laidBy(board, action)).map(({ piece, key, centre, turn }) => {
      this.#table.camera.include(centre);
      const rim = actions.includes(key) ? draw("circle", { r: 9 }) : draw("polygon", { points: board.outline });
      rim.classList.add("rim");
      return draw("g", { transform: at(centre) }, turnable(piece, turn), rim);
    });
    this.#ghosts.replaceChildren(...ghosts);
  }

  /** @param {string[]} actions */
  #move(actions) {
    this.#table.cancel();
    this.dispatchEvent(new CustomEvent("move", { bubbles: true, detail: { actions } }));
  }

  /** @param {string} label @param {() => void} onclick */
  #button(label, onclick, primary = false) {
    return make("button", { type: "button", className: primary ? "primary" : "", onclick }, label);
  }

  /** Each keeps its place, and is disabled when it does not apply. @param {Frame} frame @param {string[]} pending */
  #commands({ board, active }, pending) {
    const buttons = board.commands.map(({ label, action, primary, mark: swatch, off, ask }) => {
      const button = this.#button(label, () => (!ask || confirm(ask)) && this.#move([action]), primary);
      Object.assign(button, { name: action, disabled: off || !active });
      if (pending.includes(action)) button.ariaPressed = "true";
      if (swatch) button.prepend(mark(swatch));
      return button;
    });
    if (board.most_exchanged === null) return buttons;
    const exchange = this.#button(say("tile-board.script.exchange"), () => this.#exchange(board));
    Object.assign(exchange, { name: "exchange", disabled: !active || !board.most_exchanged });
    if (pending.some((action) => action.startsWith("exchange"))) exchange.ariaPressed = "true";
    return [...buttons, exchange];
  }

  /** @param {Board} board */
  #exchange({ table, most_exchanged }) {
    const most = Math.min(most_exchanged ?? 0, table.hand.length);
    const question = say("tile-board.script.which", { most });
    const dialog = make("dialog", { ariaLabel: question });
    const ticked = () => findAll("input:checked", HTMLInputElement, dialog).map((box) => box.value);
    const boxes = table.hand.map((piece) =>
      make("label", {}, smallTile(piece), make("input", { type: "checkbox", value: piece.key })),
    );
    const send = () => {
      this.#move([`exchange ${ticked().join(" ")}`]);
      dialog.close();
    };
    const give = this.#button(say("tile-board.script.give"), send, true);
    const cancel = this.#button(say("tile-board.script.cancel"), () => dialog.close());
    dialog.append(make("p", {}, question), make("div", { className: "exchange" }, ...boxes));
    dialog.append(make("p", { className: "row" }, give, cancel));
    dialog.onchange = () => (give.disabled = !ticked().length || ticked().length > most);
    dialog.onclose = () => dialog.remove();
    give.disabled = true;
    this.append(dialog);
    dialog.showModal();
  }

  /** @param {Score} score @param {string} name */
  #scoreButton(score, name) {
    const button = make("button", { type: "button", ariaPressed: "false" }, make("b", {}, name), score.text);
    button.onclick = () => {
      const chosen = button.ariaPressed === "false";
      for (const each of this.#scores.children) each.ariaPressed = String(chosen && each === button);
      const usual = this.#frame?.board.scores.filter(({ shown }) => shown) ?? [];
      this.#highlights.replaceChildren(...highlights(chosen ? [score] : usual));
      this.#table.felt.scrollIntoView({ block: "nearest", behavior: "smooth" });
    };
    return button;
  }

  #showUnseen() {
    if (!this.#frame) return;
    const { unseen, unseen_title: title, fitting } = this.#frame.board;
    const [summary, note, tiles] = this.#unseen.children;
    const fits = this.#place ? fitting[this.#place] : undefined;
    summary.textContent = fits ? say("tile-board.script.fitting", { title, fit: fits.length }) : title;
    note.textContent = Object.keys(fitting).length && !fits ? say("tile-board.script.choose-a-space") : "";
    if (this.#unseen.open) tiles.replaceChildren(...(fits?.map((index) => unseen[index]) ?? unseen).map(smallTile));
  }
}

customElements.define("tile-game", TileGame);

// The shell round every game's board: players, clocks, hints, replay and review.

import { Job } from "../shared/job.js";
import { announce, api, find, leaveFor, make, say, showHeld } from "../shared/kletka.js";
import { Newest } from "../shared/newest.js";
import { Outbox } from "../shared/outbox.js";

/**
 * @typedef {{name: string, mark: string, score: number | null, seconds: number | null,
 *   absent: boolean, won: boolean}} Player
 * @typedef {{version: number, number: number, board: any, seat: number | null, turn: number | null,
 *   active: boolean, over: boolean, step: number, stops: number[], names: string[], players: Player[],
 *   status: string, told: [string, string][], curtain: boolean, ticking: boolean, can_undo: boolean,
 *   rematch: string | null, trouble: string | null}} Frame
 * @typedef {HTMLElement & {show(frame: Frame): void, suggest(actions: string[]): void}} Board
 */

const root = find("#match", HTMLElement);
const path = `/api/matches/${root.dataset.id}`;
const board = /** @type {Board} */ (find("#board", HTMLElement));
const moment = find("#moment", HTMLInputElement);
const part = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);
const button = (/** @type {string} */ id) => /** @type {HTMLButtonElement | null} */ (document.getElementById(id));

/** @type {Frame} */
let present;
/** An earlier position, while the game is being replayed. @type {Frame | null} */
let past = null;
/** Whose hand the people at this screen have agreed to show. @type {number | null} */
let unveiled = null;
let receivedAt = 0;
const replaying = new Newest();
const reviewing = new Job(part("reviewing"));
/** @type {Outbox<Frame>} */
let outbox;

/** @param {Frame} frame */
function receive(frame) {
  if (present && frame.version <= present.version) return;
  const moved = !present || frame.step !== present.step || frame.active !== present.active;
  [present, receivedAt] = [frame, performance.now()];
  if (moved) part("advice").replaceChildren();
  if (moved && frame.told.length) announce(frame.told[0].join(" "));
  draw(moved && !past);
}

function draw(withBoard = true) {
  const frame = past ?? present;
  const veiled = frame.curtain && unveiled !== frame.seat;
  board.hidden = veiled;
  part("curtain").hidden = !veiled;
  if (veiled) {
    part("curtain-text").textContent = say("matches.script.pass-screen", { name: frame.names[frame.seat ?? 0] });
    part("lift-curtain").focus();
  } else if (withBoard) board.show(frame);

  part("status").textContent = frame.status;
  part("trouble").textContent = present.trouble;
  document.getElementById("room")?.toggleAttribute("hidden", !present.players.some((player) => player.absent));
  part("players").replaceChildren(...frame.players.map((player, seat) => playerCard(player, seat === frame.turn)));
  part("told").replaceChildren(...frame.told.map(([name, text]) => make("li", {}, make("b", {}, name), " ", text)));
  tick();

  const focused = document.activeElement;
  button("hint")?.toggleAttribute("disabled", !frame.active || veiled);
  button("undo")?.toggleAttribute("disabled", !present.can_undo);
  part("rematch").textContent = say(present.rematch ? "matches.script.to-rematch" : "matches.script.rematch");
  part("rematch").hidden = part("review").hidden = !present.over;
  part("resign").hidden = present.over;
  // A button that has just done its last job hands the keyboard to a neighbour.
  if (focused?.matches("#undo:disabled, #resign[hidden]")) part(present.over ? "review" : "moment").focus({ preventScroll: true });
  if (!present.over) part("mistakes").replaceChildren();
  moment.max = String(present.stops.length - 1);
  moment.valueAsNumber = present.stops.indexOf(frame.step);

  const waiting = frame.over ? "over" : "waiting";
  root.dataset.state = past ? "replay" : veiled ? "curtain" : frame.active ? "yours" : waiting;
  root.dataset.number = String(present.number);
}

/** @param {Player} player @param {boolean} toMove */
function playerCard(player, toMove) {
  const note = player.absent ? say("matches.script.absent") : player.won ? say("matches.script.winner") : "";
  return make(
    "li",
    { ariaCurrent: toMove ? "true" : null },
    make("span", { className: "mark", innerHTML: player.mark }),
    make("span", { className: "name" }, player.name, make("small", {}, note)),
    make("span", { className: "clock" }),
    make("b", { className: "score" }, String(player.score ?? "")),
  );
}

function tick() {
  present?.players.forEach(({ seconds }, seat) => {
    if (seconds === null) return;
    const spent = present.ticking && seat === present.turn ? (performance.now() - receivedAt) / 1000 : 0;
    const left = Math.ceil(Math.max(0, seconds - spent));
    const clock = find(".clock", HTMLElement, part("players").children[seat]);
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  });
}

/** @param {number | undefined} step */
async function goTo(step) {
  if (step === undefined) return;
  past = await replaying.run(async (signal) => (step < present.step ? api(`${path}?step=${step}`, undefined, { signal }) : null));
  part("advice").replaceChildren();
  draw();
}

/** A move answers one position, so there is never more than one to send. @param {string} route @param {object} [body] */
function send(route, body = {}) {
  if (!outbox.waiting.length) outbox.send({ route, number: present.number, ...body });
}

/** The answer to this player's own move, which also ends a replay. @param {Frame} frame */
function answered(frame) {
  const wasReplaying = past;
  past = null;
  receive(frame);
  if (wasReplaying) draw();
}

async function hint() {
  const asked = present.number;
  part("advice").textContent = say("matches.script.thinking");
  const advice = await api(`${path}/hint`, {}).finally(() => part("advice").replaceChildren());
  if (asked !== present.number || past) return;
  part("advice").textContent = advice.text;
  board.suggest(advice.actions);
}

function review() {
  return reviewing.lines(`${path}/review`, {}, ({ mistakes }) => {
    part("mistakes").replaceChildren(...(mistakes.length ? mistakes.map(mistakeButton) : [say("matches.script.no-mistakes")]));
  });
}

/** @param {{step: number, better: string[], text: string}} mistake */
function mistakeButton({ step, better, text }) {
  async function show() {
    await goTo(step);
    board.suggest(better);
    board.scrollIntoView({ block: "nearest" });
  }
  return make("button", { type: "button", onclick: show }, text);
}

/** @type {EventSource | undefined} */
let frames;

// A browser allows few connections to one server, so a hidden tab gives its own up.
function follow() {
  frames?.close();
  if (document.hidden && present) return;
  frames = new EventSource(`${path}/frames`);
  frames.onopen = () => part("trouble").replaceChildren();
  frames.onmessage = (event) => receive(JSON.parse(event.data));
  frames.onerror = () => part("trouble").replaceChildren(say("matches.script.reconnecting"));
}

/** @type {Record<string, () => unknown>} */
const commands = {
  hint,
  review,
  undo: () => send("undo"),
  resign: () => confirm(say("matches.script.really-resign")) && api(`${path}/resign`, {}).then(answered),
  rematch: () => leaveFor(async () => `/play/${(await api(`${path}/rematch`, {})).id}`),
  earlier: () => goTo(present.stops[moment.valueAsNumber - 1]),
  later: () => goTo(present.stops[moment.valueAsNumber + 1]),
  present: () => goTo(present.step),
  "lift-curtain": () => {
    unveiled = present.seat;
    draw();
  },
};

outbox = new Outbox(root.dataset.id ?? "", {
  deliver: ({ route, ...move }, options) => api(`${path}/${route}`, move, options),
  show: answered,
  held: showHeld,
  refused: () => present && draw(),
});
for (const [id, command] of Object.entries(commands)) button(id)?.addEventListener("click", command);
moment.addEventListener("input", () => goTo(present.stops[moment.valueAsNumber]));
root.addEventListener("move", (event) => send("moves", /** @type {CustomEvent} */ (event).detail));
document.addEventListener("visibilitychange", follow);
setInterval(tick, 250);
follow();

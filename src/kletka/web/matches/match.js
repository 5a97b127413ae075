// The shell round every game's board: status, hints, moves that wait, replay and review.

import { Job } from "../shared/job.js";
import { announce, api, find, keepInAddress, leaveFor, make, part, say, showHeld } from "../shared/kletka.js";
import { dropped, Newest } from "../shared/newest.js";
import { Outbox } from "../shared/outbox.js";
import { showStatus } from "../shared/table/screen.js";
import { BRIEF, follow } from "./following.js";
import { showClocks, showPlayers } from "./players.js";

/**
 * @typedef {{version: number, number: number, board: any, seat: number | null, turn: number | null,
 *   active: boolean, over: boolean, step: number, stops: number[], names: string[],
 *   players: import("./players.js").Player[], status: string, told: [string, string][], curtain: boolean,
 *   ticking: boolean, can_undo: boolean, resigning: {seat: number, question: string} | null,
 *   rematch: string | null, trouble: string | null}} Frame
 * @typedef {HTMLElement & {show(frame: Frame, pending: string[]): void, suggest(actions: string[]): void,
 *   tryReplies?: (actions: string[]) => unknown}} Board
 */

/** The Enter that made a move must not also lift the curtain, so the curtain takes the keyboard this much later. */
const CURTAIN_MILLISECONDS = 600;
/** An answer that comes sooner leaves the status alone. */
const SLOW_MILLISECONDS = 300;

const root = find("#match", HTMLElement);
const path = `/api/matches/${root.dataset.id}`;
const board = /** @type {Board} */ (find("#board", HTMLElement));
const moment = find("#moment", HTMLInputElement);
const button = (/** @type {string} */ id) => /** @type {HTMLButtonElement | null} */ (document.getElementById(id));

/** @type {Frame} */
let present;
/** An earlier position, while the game is being replayed. @type {Frame | null} */
let past = null;
/** Whose hand the people at this screen have agreed to show. @type {number | null} */
let unveiled = null;
/** What the board was last given, so that it is left alone while that stays the same. */
let drawn = "";
/** @type {"" | "reconnecting" | "gone"} */
let connection = "";
let receivedAt = 0;
/** The timer that runs while a move is too fresh to be called slow. */
let justSent = 0;
const replaying = new Newest();
const reviewing = new Job(part("reviewing"));

/** @type {Outbox<Frame>} */
const outbox = new Outbox(root.dataset.id ?? "", {
  // One that was queued behind another is for whatever position that one leads to.
  deliver: async ({ route, ...move }, options) =>
    api(`${path}/${route}${BRIEF}`, { ...move, number: move.number ?? (await api(path + BRIEF, undefined, options)).number }, options),
  show: receive,
  held: showHeld,
  refused() {
    outbox.clear();
    draw();
    stream.look();
  },
});

const stream = follow(path, {
  receive,
  lost(lost) {
    connection = lost ? "reconnecting" : "";
    showTrouble();
  },
  gone() {
    connection = "gone";
    outbox.clear();
    showHeld(null);
    showTrouble();
    draw();
  },
});

/** @param {Frame} frame */
function receive(frame) {
  const before = present;
  if (!before || frame.version > before.version) [present, receivedAt] = [frame, performance.now()];
  if (present.step !== before?.step && present.told.length) announce(present.told[0].join(" "));
  if (past && past.step >= present.step) leaveReplay();
  draw();
  const step = new URLSearchParams(location.search).get("step") ?? "";
  if (!before && /^\d+$/.test(step)) goTo(Number(step));
}

/** The move that the server has yet to answer, unless it has been withdrawn or is on the board already. */
function pending() {
  const [last] = outbox.waiting.slice(-1);
  return /** @type {string[]} */ (last?.step === present.step && last.actions ? last.actions : []);
}

/** Whether every move that waits has been withdrawn by an undo, which leaves the board as it was. */
function withdrawn() {
  const { waiting } = outbox;
  const undone = waiting.every(({ route, step }, index) => route === (index % 2 ? "undo" : "moves") && step === present.step);
  return undone && waiting.length % 2 === 0;
}

function draw() {
  if (!present) return;
  const gone = connection === "gone";
  const frame = past ?? present;
  const active = frame.active && withdrawn() && !gone;
  const veiled = frame.curtain && unveiled !== frame.seat;
  const focused = document.activeElement;
  if (veiled) drawCurtain(frame);
  else drawBoard({ ...frame, active }, past ? [] : pending());
  board.hidden = part("board-more").hidden = veiled;
  part("curtain").hidden = !veiled;

  const out = frame.seat !== null && frame.players[frame.seat].out && !frame.over;
  if (gone) showStatus(say("match-page.script.gone"), "bad");
  else if (frame.active && !active && !justSent) showStatus(say("match-page.script.sending"), "");
  else showStatus(frame.status, past ? "" : out ? "bad" : frame.active || frame.over ? "yours" : "");
  showPlayers(frame.players, frame.turn);
  tick();
  showTrouble();
  document.getElementById("room")?.toggleAttribute("hidden", gone || !present.players.some((player) => player.absent));
  part("told").replaceChildren(...frame.told.map(([name, text]) => make("li", {}, make("b", {}, name), " ", text)));
  const advice = frame.active && !veiled && !gone && frame.board.advice;
  part("guide").textContent = advice || (frame.told[0]?.join(" ").trim() ?? "");
  part("guide").classList.toggle("last", !advice);

  button("hint")?.toggleAttribute("disabled", !active || veiled);
  button("undo")?.toggleAttribute("disabled", gone || !(pending().length || present.can_undo));
  part("rematch").textContent = say(present.rematch ? "matches.script.to-rematch" : "matches.script.rematch");
  part("review").hidden = !present.over || gone;
  part("play-on").hidden = part("review").hidden || !past || past.turn === null;
  part("rematch").hidden = part("review").hidden || !part("play-on").hidden;
  part("back").hidden = !past;
  part("resign").hidden = !present.resigning;
  // A button that has just done its last job hands the keyboard to a neighbour.
  if (focused?.matches("#undo:disabled, :is(#resign, #follow, #back)[hidden]")) {
    part(present.over ? "review" : "status").focus({ preventScroll: true });
  }
  if (!present.over) part("mistakes").replaceChildren();
  moment.max = String(present.stops.length - 1);
  moment.valueAsNumber = present.stops.indexOf(frame.step);

  const waiting = frame.over && !outbox.waiting.length ? "over" : "waiting";
  root.dataset.state = gone ? "gone" : past ? "replay" : veiled ? "curtain" : active ? "yours" : waiting;
  root.dataset.number = String(present.number);
}

/** @param {Frame} frame @param {string[]} waiting */
function drawBoard(frame, waiting) {
  const now = JSON.stringify([frame.board, frame.active, frame.seat, waiting]);
  if (now === drawn) return;
  drawn = now;
  advise("");
  board.show(frame, waiting);
}

/** @param {Frame} frame */
function drawCurtain(frame) {
  // An undo behind the curtain must not show the last player's hand to the next.
  [unveiled, drawn] = [null, ""];
  advise("");
  part("curtain-text").textContent = say("matches.script.pass-screen", { name: frame.names[frame.seat ?? 0] });
  if (part("curtain").hidden) setTimeout(() => part("lift-curtain").focus({ preventScroll: true }), CURTAIN_MILLISECONDS);
}

function showTrouble() {
  const text = connection === "reconnecting" ? say("matches.script.reconnecting") : connection ? "" : (present?.trouble ?? "");
  if (part("trouble").textContent !== text) part("trouble").textContent = text;
  if (connection === "gone" && !present) showStatus(say("match-page.script.gone"), "bad");
}

function tick() {
  if (!present) return;
  const running = present.ticking && connection !== "gone" ? present.turn : null;
  showClocks(present.players, running, (performance.now() - receivedAt) / 1000);
}

/** Say something about this position, and offer to make a move. @param {string} text @param {string[]} [actions] */
function advise(text, actions, wins = false) {
  Object.assign(part("replies"), { hidden: !(wins && board.tryReplies), onclick: () => actions && board.tryReplies?.(actions) });
  find(".note", HTMLElement, root).classList.toggle("offering", !part("replies").hidden);
  part("advice").textContent = text;
  Object.assign(part("follow"), { hidden: !actions, onclick: () => actions && play(actions) });
}

/** @param {number | undefined} step */
async function goTo(step) {
  if (step === undefined) return;
  moment.valueAsNumber = present.stops.indexOf(step); // so that a quick second press goes on from here
  try {
    past = await replaying.run(async (signal) => (step < present.step ? api(`${path}${BRIEF}&step=${step}`, undefined, { signal }) : null));
  } catch (error) {
    if (!dropped(error)) draw();
    throw error;
  }
  draw();
  keepInAddress({ step: past?.step });
}

function leaveReplay() {
  replaying.cancel();
  past = null;
  keepInAddress({ step: null });
}

/** @param {string} route @param {object} [body] */
function send(route, body = {}) {
  outbox.send({ route, step: present.step, number: outbox.waiting.length ? null : present.number, ...body });
  clearTimeout(justSent);
  justSent = setTimeout(() => {
    justSent = 0;
    if (outbox.waiting.length) draw();
  }, SLOW_MILLISECONDS);
  leaveReplay();
  draw();
}

/** @param {string[]} actions */
function play(actions) {
  if (present.active && withdrawn()) send("moves", { actions });
}

async function hint() {
  const asked = drawn;
  advise(say("matches.script.thinking"));
  await outbox.settled();
  const advice = await api(`${path}/hint`, {}).finally(() => advise(""));
  if (asked !== drawn) return;
  advise(advice.text, advice.actions, advice.wins);
  board.suggest(advice.actions);
}

function review() {
  moment.scrollIntoView({ block: "center" }); // the progress bar is under it
  return reviewing.lines(`${path}/review`, {}, ({ mistakes, summary }) => {
    part("mistakes").replaceChildren(make("p", {}, summary), ...mistakes.map(mistakeButton));
    part("mistakes").scrollIntoView({ block: "nearest" });
  });
}

/** @param {{step: number, better: string[], text: string}} mistake */
function mistakeButton({ step, better, text }) {
  async function show() {
    await goTo(step);
    board.suggest(better);
    scrollTo(0, 0);
  }
  return make("button", { type: "button", onclick: show }, text);
}

/** @param {string} route @param {object} body */
function begin(route, body) {
  return leaveFor(async () => `/play/${(await api(`${path}/${route}`, body)).id}`);
}

function rematch() {
  return leaveFor(async () => {
    const { warning } = await api(`${path}/rematch`);
    if (!warning) return `/play/${(await api(`${path}/rematch`, {})).id}`;
    part("foregone-text").textContent = warning;
    find("#foregone", HTMLDialogElement).showModal();
  });
}

async function resign() {
  const { resigning } = present;
  if (!resigning || !confirm(resigning.question)) return;
  const frame = await api(`${path}/resign`, { seat: resigning.seat });
  leaveReplay();
  receive(frame);
  scrollTo(0, 0);
}

/** @type {Record<string, () => unknown>} */
const commands = {
  hint,
  review,
  resign,
  undo: () => send("undo"),
  rematch,
  "same-seats": () => begin("rematch", { swap: false }),
  "swap-seats": () => begin("rematch", {}),
  "play-on": () => past && begin("play-on", { step: past.step }),
  earlier: () => goTo(present?.stops[moment.valueAsNumber - 1]),
  later: () => goTo(present?.stops[moment.valueAsNumber + 1]),
  present: () => goTo(present?.step),
  back: () => goTo(present.step),
  "lift-curtain": () => {
    unveiled = present.seat;
    draw();
  },
};

for (const [id, command] of Object.entries(commands)) button(id)?.addEventListener("click", command);
moment.addEventListener("input", () => goTo(present?.stops[moment.valueAsNumber]));
root.addEventListener("move", (event) => play(/** @type {CustomEvent} */ (event).detail.actions));
setInterval(tick, 250);

// A round of tasks: shows one at a time, sends the answers, and says what the server made of them.

import { tryReplies } from "../chomp/replies.js";
import { onReturn } from "../shared/fresh.js";
import { insist } from "../shared/insist.js";
import { Refusal, addressOf, api, find, keepInAddress, leaveFor, make, part, say, showHeld } from "../shared/kletka.js";
import { Newest } from "../shared/newest.js";
import { Outbox, leadBack, waitingIn } from "../shared/outbox.js";
import { showStatus } from "../shared/table/screen.js";
import { character, elsewhere } from "../sudoku/keys.js";
import { WAYS } from "./ways.js";

/**
 * @typedef {object} Standing
 * @property {number} number
 * @property {string} title
 * @property {string} question
 * @property {string} way
 * @property {boolean} hinted
 * @property {boolean} hints_off
 * @property {string | null} lesson
 * @property {string} note
 * @property {Record<string, string>} games
 * @property {string | null} hand_in
 * @property {{text: string, links: {text: string, address: string}[]} | null} ending
 * @typedef {Standing & import("./ways.js").Shown} Frame
 */

const [root, stage] = [part("round"), find(".stage", HTMLElement)];
const [hint, next, replies] = ["hint", "next", "replies"].map((id) => find(`#${id}`, HTMLButtonElement));
const ending = find("#ending", HTMLDialogElement);
const turning = new Newest();

/** @type {Frame} */
let frame;
/** @type {import("./ways.js").Way} */
let way;
/** @type {Outbox<Frame>} */
let outbox;

/** @param {string} text */
function complain(text) {
  part("trouble").textContent = text;
}

/** @param {string} move */
function send(move) {
  if (frame.over || outbox.waiting.some((other) => other.task === frame.at && other.move === move)) return;
  complain("");
  outbox.send({ task: frame.at, move });
}

function play() {
  leaveFor(async () => (await api(`/api/rounds/${frame.id}/games`, { task: frame.at })).address);
}

/** @param {Frame} shown */
function show(shown) {
  const isNew = shown.id !== frame?.id || shown.at !== frame.at;
  const hasEnded = shown.over && !isNew && !frame.over;
  frame = shown;
  if (isNew) {
    const desk = { stage, hand: part("hand"), action: part("own-action"), complain, play, answer: (/** @type {string} */ text) => send(`answer ${text}`) };
    for (const place of [desk.stage, desk.hand, desk.action]) place.replaceChildren();
    way = WAYS[frame.way](desk, frame);
    keepInAddress({ round: frame.id, task: frame.at, onward: null });
  }
  complain("");
  root.classList.toggle("over", frame.over);
  way.show(frame);
  find("h1", HTMLElement).textContent = frame.title;
  showStatus(frame.question, "");
  drawMarks();
  const { kind = "", text = "", answer = "" } = frame.said ?? {};
  part("said").replaceChildren(...(kind ? [make("b", {}, say(`tasks.script.said.${kind}`)), " ", text] : []));
  part("said").className = `notice ${kind === "right" ? "good" : kind === "wrong" ? "bad" : ""}`;
  part("said").scrollTop = 0;
  part("guide").textContent = [way.guide, frame.note].join(" ").trim();
  part("remark").textContent = frame.note;
  Object.assign(part("lesson"), { hidden: !frame.lesson, href: addressOf(frame.lesson ?? "/") });
  part("hand-in").hidden = !frame.hand_in;
  leadBack(find("#hand-in", HTMLAnchorElement), frame.hand_in ?? "/homework", () => outbox.settled());
  const help = say(`tasks.script.${frame.hinted ? "show" : "hint"}`);
  Object.assign(hint, { disabled: false, ariaDisabled: String(frame.hints_off), hidden: frame.way === "game", ariaLabel: help, title: help });
  find("span", HTMLElement, hint).textContent = help;
  replies.hidden = !(answer && frame.over && frame.way === "bite");
  next.hidden = !frame.over;
  next.textContent = say(`tasks.script.${frame.ending ? "finish" : "next"}`);
  if (hasEnded) next.focus({ preventScroll: true });
  Object.assign(root.dataset, { number: frame.number, way: frame.way });
}

function drawMarks() {
  const buttons = frame.marks.map((mark, index) => {
    const label = say(`tasks.script.marks.${mark}`, { number: index + 1 });
    const properties = { className: mark, ariaLabel: label, title: label, onclick: () => turnTo(index + 1) };
    const button = make("button", { type: "button", ...properties }, mark === "clean" ? "✓" : String(index + 1));
    if (index + 1 === frame.at) button.ariaCurrent = "step";
    return button;
  });
  const focused = part("marks").contains(document.activeElement);
  part("marks").replaceChildren(...buttons);
  if (focused) buttons[frame.at - 1].focus();
}

/** @param {number} task */
async function turnTo(task) {
  await outbox.settled();
  show(await turning.run((signal) => api("/api/rounds", { round: frame.id, task }, { signal })));
}

/** The next task that is open, going round to those that were passed over. */
async function goOn() {
  if (frame.ending) return end(frame.ending);
  const open = frame.marks.flatMap((mark, index) => (mark === "new" || mark === "tried" ? [index + 1] : []));
  await turnTo(open.find((task) => task > frame.at) ?? open[0]);
  part("status").focus({ preventScroll: true });
}

/** @param {NonNullable<Frame["ending"]>} how */
function end({ text, links }) {
  part("ending-text").textContent = text;
  const buttons = links.map((link, index) => make("a", { className: index ? "button" : "button primary", href: addressOf(link.address) }, link.text));
  part("onward").replaceChildren(...buttons);
  ending.showModal();
}

/** Moves that were left waiting on the page of one of its games. @param {Record<string, string>} games */
async function sendLeftovers(games) {
  const waiting = Object.entries(games).filter(([game]) => waitingIn(game).length);
  for (const [game, path] of waiting) {
    await new Outbox(game, { deliver: (move, options) => api(path, move, options), show() {}, held: showHeld }).settled();
  }
  if (waiting.length) await turnTo(frame.at);
}

/** The class or the round has been deleted, so nothing of the screen is left to use. */
function showClosed() {
  root.replaceWith(find("#closed", HTMLTemplateElement).content);
  document.body.classList.remove("compact", "playing");
}

async function start() {
  if (!location.search) return location.replace(addressOf("/progress"));
  const { task, ...choice } = Object.fromEntries(new URLSearchParams(location.search));
  try {
    show(await insist(() => api("/api/rounds", { ...choice, task: Number(task) || undefined }), complain));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return choice.round && error.status === 404 ? showClosed() : complain(error.message);
  }
  addEventListener("gone", (event) => {
    if (!(event instanceof CustomEvent && event.detail.startsWith("/api/rounds"))) return;
    outbox.clear();
    location.reload();
  });
  outbox = new Outbox(frame.id, {
    deliver: (move, options) => api(`/api/rounds/${frame.id}/moves`, move, options),
    show: (answer) => answer.number >= frame.number && show(answer),
    held: showHeld,
  });
  sendLeftovers(frame.games);
  hint.onclick = () => send(frame.hinted ? "show" : "hint");
  next.onclick = goOn;
  replies.onclick = () => frame.said && tryReplies(frame.controls.game, frame.said.answer);
  addEventListener("keydown", (event) => {
    if (elsewhere(event) || event.altKey || event.ctrlKey || event.metaKey || frame.over) return;
    if (character(event) === "H" && !hint.hidden) hint.click();
    else if (way.obey?.(event)) event.preventDefault();
  });
  addEventListener("pageshow", () => ending.close());
  onReturn(async () => {
    await outbox.settled();
    const now = await api("/api/rounds", { round: frame.id, task: frame.at });
    if ((now.number > frame.number || now.hints_off !== frame.hints_off) && now.at === frame.at) show(now);
  });
}

new ResizeObserver(() => stage.style.setProperty("--square", `${Math.min(stage.clientWidth, stage.clientHeight)}px`)).observe(stage);
start();

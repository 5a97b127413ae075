// A game of Sudoku: turns taps and keys into moves for the server, and shows what it answers.

import { Refusal, announce, api, find, findAll, make, say, showHeld, toast } from "../shared/kletka.js";
import { Board } from "./board.js";
import { Clock } from "./clock.js";
import { Hints } from "./hint.js";
import { character, elsewhere, layKeys, shifted, typedDigit } from "./keys.js";
import { Outbox } from "../shared/outbox.js";
import { Settings } from "./settings.js";

/**
 * @typedef {object} Frame
 * @property {number} number
 * @property {string} picture
 * @property {number[]} digits
 * @property {string[]} labels
 * @property {number[]} remaining
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {number} seconds
 * @property {boolean} solved
 * @property {string | null} verdict
 *
 * @typedef {object} Opened
 * @property {string} id
 * @property {string} puzzle
 * @property {string} level
 * @property {string} title
 * @property {string | null} technique
 * @property {number[]} givens
 * @property {import("./board.js").Layout} board
 * @property {Frame} frame
 */

const root = find("#game", HTMLElement);
const children = "children" in root.dataset;
const board = find("sudoku-board", Board);
const button = (/** @type {string} */ id) => find(`#${id}`, HTMLButtonElement);
const clock = new Clock(find("#clock", HTMLElement));
const hints = new Hints(board, play, draw);
const settings = new Settings(`kletka.sudoku.${children ? "children" : "settings"}`, settingChanged);

/** @type {Opened} */
let game;
/** @type {Outbox<Frame>} */
let outbox;
/** @type {HTMLButtonElement[]} */
let keys = [];
/** The digit that a tap on a cell will write, or 0. */
let held = 0;
let noting = false;
let paused = false;

function look() {
  return { symbols: settings.chosen("symbols"), clashes: settings.on("clashes"), wrong: settings.on("wrong") };
}

/** @param {object} choice */
async function open(choice) {
  const opened = await api("/api/sudoku/games", { ...choice, children, look: look() });
  hints.close();
  game = opened;
  outbox = new Outbox(game.id, {
    deliver: (move, options) => api(`/api/sudoku/games/${opened.id}/moves`, { ...move, look: look() }, options),
    show: (frame) => game === opened && received(frame),
    held: showHeld,
  });
  sendLeftovers();
  history.replaceState(null, "", `?puzzle=${game.puzzle}`);
  find("h1", HTMLElement).textContent = game.title;
  find("#task", HTMLElement).hidden = !game.technique;
  find("#task a", HTMLAnchorElement).href = `/sudoku/learn/${game.technique}`;
  for (const link of findAll("[data-with-puzzle]", HTMLAnchorElement)) link.search = location.search;
  for (const dialog of findAll("dialog", HTMLDialogElement)) dialog.close();
  for (const complaint of findAll(".complaint", HTMLElement)) complaint.replaceChildren();
  held = 0;
  clock.set(game.id, game.frame.seconds, game.frame.solved);
  setUp();
  board.deselect();
  pause(false);
}

/** Moves that were waiting in this browser when the first release's page was closed. */
function sendLeftovers() {
  const key = `/api/sudoku/games/${game.id}`;
  let { number, waiting = [] } = JSON.parse(localStorage.getItem(key) ?? "{}");
  // The first of them may have been recorded before its answer was lost.
  if (waiting.length && game.frame.number - number === waiting[0].moves.length) waiting = waiting.slice(1);
  for (const move of waiting) outbox.send(move);
  localStorage.removeItem(key);
}

function setUp() {
  settings.offer("symbols", game.board.symbol_sets);
  keys = layKeys(find("#keys", HTMLElement), game.board.keys, keyPressed);
  for (const key of keys) key.append(make("small", { ariaHidden: "true" }));
  board.setUp(game.board, game.givens);
  draw();
}

/** @param {Frame} frame */
function received(frame) {
  const label = frame.labels[board.cursor];
  if (label !== game.frame.labels[board.cursor]) announce(label);
  game.frame = frame;
  if (frame.solved) {
    outbox.clear();
    clock.set(game.id, frame.seconds, true);
    held = 0;
    board.deselect();
  }
  draw();
  if (frame.verdict) find("#verdict", HTMLElement).scrollIntoView({ block: "nearest" });
}

function draw() {
  const { frame } = game;
  if (!hints.open) board.show(frame.picture, frame.labels);
  root.dataset.state = frame.solved ? "solved" : paused ? "paused" : "playing";
  root.dataset.number = String(frame.number);
  board.inert = paused;
  board.several = !held;
  find("#clock", HTMLElement).hidden = !settings.on("timer");
  find("#verdict", HTMLElement).hidden = !frame.verdict;
  find("#verdict", HTMLElement).classList.toggle("good", frame.solved);
  find("#verdict p", HTMLElement).textContent = frame.verdict;
  for (const control of findAll("#keys button, [data-playing]", HTMLButtonElement)) control.disabled = !playing();
  button("undo").disabled ||= !frame.can_undo;
  button("redo").disabled ||= !frame.can_redo;
  button("pause").disabled = frame.solved;
  button("notes").ariaPressed = String(noting);
  root.classList.toggle("noting", noting);
  keys.forEach((key, index) => {
    const count = frame.remaining[index];
    key.ariaLabel = say("sudoku-play.script.key", { name: game.board.keys[index].name, count });
    key.ariaPressed = String(held === index + 1);
    key.classList.toggle("done", !count);
    find("small", HTMLElement, key).textContent = count ? String(count) : "✓";
  });
  highlight();
}

function highlight() {
  const { digits } = game.frame;
  const digit = held || (board.selected.size === 1 ? digits[board.cursor] : 0);
  board.highlight(digits, settings.on("same") ? digit : 0, settings.on("peers"));
}

function playing() {
  return !paused && !game.frame.solved;
}

/** @param {string[]} moves */
function play(moves) {
  if (!playing()) return;
  hints.close();
  outbox.send({ moves, seconds: clock.seconds });
}

/** A move on the selected cells. @param {string} action @param {number} [digit] */
function playOnSelection(action, digit) {
  const { size } = game.board;
  const marks = [...board.selected]
    .filter((cell) => !game.givens[cell])
    .map((cell) => `r${Math.floor(cell / size) + 1}c${(cell % size) + 1}${digit ? `=${digit}` : ""}`);
  if (marks.length) play([[action, ...marks].join(" ")]);
}

/** @param {number} digit @param {boolean} shift swaps writing and noting */
function enter(digit, shift) {
  const note = noting !== shift || board.selected.size > 1;
  playOnSelection(note ? "note" : settings.on("tidy") ? "write" : "write-only", digit);
}

/** With no cell to write in, a key is picked up. @param {number} digit @param {boolean} shift */
function keyPressed(digit, shift) {
  const writable = [...board.selected].some((cell) => !game.givens[cell]);
  if (writable && !held && settings.chosen("order") !== "digit") return enter(digit, shift);
  held = held === digit ? 0 : digit;
  board.deselect();
  draw();
}

/** @param {boolean} wanted */
function pause(wanted) {
  if (wanted) play(["clock"]);
  paused = wanted && !game.frame.solved;
  clock.run(playing() && !document.hidden);
  draw();
}

async function hint() {
  if (hints.open) return hints.advance();
  if (!playing()) return;
  await outbox.settled();
  await hints.ask(game.id, { look: look(), tidy: settings.on("tidy") });
  outbox.send({ moves: ["hint"], seconds: clock.seconds });
}

function toggleNotes() {
  noting = !noting;
  draw();
}

/** @param {string} name */
async function settingChanged(name) {
  held = 0;
  if (!(name in look())) return draw();
  hints.close();
  await outbox.settled();
  const { board, frame } = await api("/api/sudoku/games", { game: game.id, look: look() });
  Object.assign(game, { board, frame });
  setUp();
}

async function share() {
  const link = find("#link", HTMLInputElement);
  link.value = location.href;
  link.hidden = false;
  link.select();
  // The clipboard is closed to a page served over plain HTTP; the link is then left selected.
  await navigator.clipboard?.writeText(link.value).then(() => toast(say("sudoku-play.script.copied")), () => {});
}

/** Act on a key, and say whether it meant anything. @param {KeyboardEvent} event */
function obey(event) {
  const typed = character(event);
  const onBoard = event.target instanceof Node && board.contains(event.target);
  if (event.ctrlKey || event.metaKey) {
    if (typed !== "Z" && typed !== "Y") return false;
    play([typed === "Y" || event.shiftKey ? "redo" : "undo"]);
    return true;
  }
  const digit = typedDigit(event, game.board.keys);
  if (digit && board.selected.size) enter(digit, shifted(event));
  else if (digit) keyPressed(digit, false);
  else if (["Backspace", "Delete", "0"].includes(typed)) playOnSelection("erase");
  else if (typed === "Enter" && onBoard && held) enter(held, event.shiftKey);
  else if (typed === "N" || (typed === " " && onBoard)) toggleNotes();
  else if (typed === "H" || typed === "?") hint();
  else if (typed === "P") pause(!paused);
  else if (typed === "Escape") {
    held = 0;
    hints.close();
    board.deselect();
    draw();
  } else return playing() && board.steer(event);
  return true;
}

function listen() {
  board.addEventListener("select", highlight);
  board.addEventListener("pick", () => held && enter(held, false));
  addEventListener("keydown", (event) => !elsewhere(event) && !event.altKey && obey(event) && event.preventDefault());
  document.addEventListener("visibilitychange", () => clock.run(playing() && !document.hidden));
  for (const control of findAll("[data-move]", HTMLButtonElement)) {
    control.onclick = () => play([control.dataset.move ?? ""]);
  }
  button("erase").onclick = () => playOnSelection("erase");
  button("notes").onclick = toggleNotes;
  button("hint").onclick = hint;
  button("pause").onclick = () => pause(!paused);
  button("resume").onclick = () => {
    pause(false);
    board.focusCursor();
  };
  button("share").onclick = share;
  button("again").onclick = () => open({ puzzle: game.puzzle, again: true });
  button("another").onclick = () => {
    open(game.technique ? { technique: game.technique } : { size: game.board.size, level: game.level });
  };
  for (const control of findAll("[data-open]", HTMLButtonElement)) {
    control.onclick = () => open(JSON.parse(control.dataset.open ?? ""));
  }
  for (const control of findAll("[data-dialog]", HTMLButtonElement)) {
    control.onclick = () => find(`#${control.dataset.dialog}`, HTMLDialogElement).showModal();
  }
  for (const size of findAll("#new-size", HTMLSelectElement)) {
    size.onchange = () => {
      for (const row of findAll(".levels", HTMLElement)) row.hidden = row.dataset.size !== size.value;
    };
  }
  for (const form of findAll("#own-puzzle", HTMLFormElement)) {
    form.onsubmit = (event) => {
      event.preventDefault();
      open({ puzzle: find("textarea", HTMLTextAreaElement, form).value }).catch((error) => complain(error, form));
    };
  }
}

/** @param {unknown} error @param {ParentNode} within */
function complain(error, within) {
  if (!(error instanceof Refusal)) throw error;
  find(".complaint", HTMLElement, within).textContent = error.message;
}

async function start() {
  const wantsHint = location.hash === "#hint";
  const { size, ...choice } = Object.fromEntries(new URLSearchParams(location.search));
  await open({ ...choice, size: Number(size) || undefined }).catch(async (error) => {
    await open({});
    complain(error, root);
  });
  listen();
  root.inert = false;
  if (wantsHint) await hint();
}

start();

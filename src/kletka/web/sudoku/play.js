// A game of Sudoku: opens it, sends what the player does, and shows how it stands.

import { onReturn } from "../shared/fresh.js";
import { Refusal, addressOf, announce, api, button, find, findAll, once, part, say, toast } from "../shared/kletka.js";
import { Board } from "./board.js";
import { Clock } from "./clock.js";
import { closeDialogs, linkTo, listenToDialogs, offer } from "./dialogs.js";
import { Hints } from "./hint.js";
import { insist } from "../shared/insist.js";
import { character, elsewhere, shifted, typedDigit } from "./keys.js";
import { Pen } from "./pen.js";
import { leadBack } from "../shared/outbox.js";
import { Pencil } from "./pencil.js";
import { differing } from "./pending.js";
import { showRules, showSums } from "./rules.js";
import { SavedGame } from "./saved.js";
import { Settings } from "./settings.js";

/** A puzzle that takes longer to open says so. */
const PATIENCE_MILLISECONDS = 1500;

const root = part("game");
const children = "children" in root.dataset;
const board = find("sudoku-board", Board);
const clock = new Clock(part("clock"));
const hints = new Hints(board, play, draw);
const settings = new Settings(`kletka.sudoku.${children ? "children" : "settings"}`, settingChanged);
const desk = { board, settings, children, game: () => game, play, draw };
const pencil = new Pencil(desk, () => Object.assign(pen, { held: 0, noting: false }));
const pen = new Pen(desk, pencil);

/** @type {SavedGame} */
let game;

function look() {
  const [clashes, wrong, pencil] = ["clashes", "wrong", "pencil"].map((name) => settings.on(name));
  return { symbols: settings.chosen("symbols"), clashes, wrong, pencil };
}

/** @param {object} choice @param {"pushState" | "replaceState"} arrive whether Back leads to the game before */
async function open(choice, arrive) {
  const about = await fetchGame(choice);
  hints.close();
  const opened = (game = new SavedGame(about, look, (before) => game === opened && answered(before)));
  // The address names this game for its owner, and its puzzle for anyone else; a pupil's names their tasks.
  history[arrive](null, "", `?game=${about.id}&${about.way_back?.split("?")[1] ?? about.link}`);
  find("h1", HTMLElement).textContent = about.title;
  part("task").hidden = !about.task;
  find("#task span", HTMLElement).textContent = about.task;
  part("to-course").hidden = !about.technique;
  button("again").hidden = Boolean(about.technique);
  find("#to-review", HTMLAnchorElement).search = `game=${about.id}`;
  button("another").hidden = !about.another;
  root.classList.toggle("assigned", Boolean(about.way_back));
  for (const link of findAll(".way-back", HTMLAnchorElement)) leadBack(link, about.way_back ?? "/tasks", () => opened.settled());
  linkTo(about);
  offer(about.variant, String(about.board.size));
  closeDialogs();
  for (const complaint of findAll(".complaint", HTMLElement)) complaint.replaceChildren();
  part("complaint").textContent = about.warning;
  clock.follow(about.id, game.frame);
  setUp();
  pen.drop();
  draw();
}

/** @param {object} choice */
async function fetchGame(choice) {
  const notes = "puzzle" in choice ? findAll(".opening", HTMLElement) : [];
  const timer = setTimeout(() => notes.forEach((note) => (note.hidden = false)), PATIENCE_MILLISECONDS);
  try {
    return await api("/api/sudoku/games", { ...choice, children, look: look() });
  } finally {
    clearTimeout(timer);
    for (const note of notes) note.hidden = true;
  }
}

/** @param {object} choice */
function begin(choice) {
  return once(() => open(choice, "pushState"));
}

/** A link that names no game is explained over the game that Play would open. */
async function openAddress() {
  const { size, ...choice } = Object.fromEntries(new URLSearchParams(location.search));
  const complain = (/** @type {string} */ reason) => (part("complaint").textContent = reason);
  try {
    await insist(() => open({ ...choice, size: Number(size) || undefined }, "replaceState"), complain);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (choice.round) return new Promise(() => location.replace(addressOf(`/tasks?${new URLSearchParams({ round: choice.round })}`)));
    await insist(() => open({}, "replaceState"), complain);
    complain(error.message);
  }
}

function setUp() {
  const { layout, about } = game;
  root.dataset.size = String(layout.size);
  settings.offer("symbols", layout.symbol_sets, layout.symbols);
  part("digits-only").hidden = layout.symbol_sets.length > 1;
  root.classList.toggle("numeric", layout.symbol_sets.length === 1);
  showRules(about, layout.rules);
  pen.setUp(layout.keys);
  board.setUp(layout, about.givens);
}

/** @param {import("./saved.js").Frame} before */
function answered(before) {
  const { frame } = game;
  if (frame.labels[board.cursor] !== before.labels[board.cursor]) announce(frame.labels[board.cursor]);
  if (frame.broken && frame.broken !== before.broken) announce(frame.broken);
  if (game.layout !== board.layout) setUp();
  if (hints.open && differing(frame, before).length) hints.close();
  if (frame.solved) pen.drop();
  clock.follow(game.about.id, frame);
  draw();
}

function draw() {
  const { frame, sheet } = game;
  if (!hints.open) {
    board.show(frame.picture, frame.labels);
    board.pencil(sheet, frame);
    board.await(sheet.awaited);
  }
  root.dataset.state = frame.solved ? "solved" : clock.paused ? "paused" : "playing";
  root.dataset.number = String(frame.number);
  pencil.draw(settings.on("pencil") && !frame.solved);
  root.dataset.tool = pencil.tool;
  root.classList.toggle("noting", pen.noting || Boolean(pencil.tool));
  board.inert = clock.paused;
  board.several = !pen.held && !children;
  part("clock").hidden = !settings.on("timer");
  part("status").textContent = status(sheet);
  part("broken").textContent = playing() ? frame.broken : null;
  part("verdict").hidden = !frame.verdict;
  part("verdict").classList.toggle("good", frame.solved);
  find("#verdict p", HTMLElement).textContent = frame.verdict;
  for (const control of findAll("#keys button, [data-playing]", HTMLButtonElement)) control.disabled = !playing();
  button("undo").disabled ||= !sheet.undos.length;
  button("redo").disabled ||= !sheet.redos.length;
  // It can still be pressed, to hear why, or in case the teacher has relented.
  button("hint").ariaDisabled = String(frame.hints_off && !hints.open);
  button("pause").disabled = frame.solved;
  button("pause").ariaPressed = String(clock.paused);
  button("notes").ariaPressed = String(pen.noting);
  pen.drawKeys();
  highlight();
}

/** @param {import("./pending.js").Sheet} sheet */
function status({ digits, undos }) {
  if (clock.paused) return say("sudoku-play.script.paused");
  if (pencil.tool) return pencil.guide;
  if (pen.astray) return say("sudoku-play.script.cell-first");
  if (pen.held) return say("sudoku-play.script.holding", { name: game.layout.keys[pen.held - 1].name });
  if (settings.on("pencil") && (game.frame.filtered || game.frame.pairs)) return say("sudoku-pencil.script.filtering");
  if (undos[0]?.move === "restart") return say("sudoku-play.script.restarted");
  return say("sudoku-play.script.left", { count: digits.filter((digit) => !digit).length });
}

function highlight() {
  const { digits } = game.sheet;
  const digit = pen.held || (board.selected.size === 1 ? digits[board.cursor] : 0);
  board.highlight(digits, settings.on("same") ? digit : 0, settings.on("peers"));
  showSums(settings.on("sums") && playing() ? game.frame.sums : [], board.selected);
}

function playing() {
  return !clock.paused && !game.frame.solved;
}

/** @param {string[]} moves */
function play(moves) {
  if (!playing()) return;
  game.send(moves, clock.seconds);
  hints.close();
  closeDialogs();
  part("complaint").replaceChildren();
  draw();
}

/** @param {boolean} wanted */
function pause(wanted) {
  if (wanted) play(["clock"]);
  clock.pause(wanted);
  draw();
}

async function hint() {
  if (hints.open) return hints.advance();
  if (!playing()) return;
  const asking = game;
  if (await hints.ask(asking, { look: look(), tidy: settings.on("tidy") })) asking.send(["hint"], clock.seconds);
}

function toggleNotes() {
  pen.noting = !pen.noting;
  pencil.drop();
  draw();
}

/** @param {string} name */
async function settingChanged(name) {
  pen.held = 0;
  draw();
  if (!(name in look())) return;
  hints.close();
  await insist(() => game.catchUp(), toast);
}

/** Act on a key, and say whether it meant anything. @param {KeyboardEvent} event */
function obey(event) {
  const typed = character(event);
  const onBoard = event.target instanceof Node && board.contains(event.target);
  if (event.ctrlKey || event.metaKey) {
    if (typed !== "Z" && typed !== "Y") return false;
    pen.retrace(typed === "Y" || event.shiftKey ? "redo" : "undo");
    return true;
  }
  const digit = typedDigit(event, game.layout.keys);
  if (digit && pencil.tool) pencil.press(digit);
  else if (digit && board.selected.size) pen.enter(digit, shifted(event));
  else if (digit) pen.press(digit, false);
  else if (["Backspace", "Delete", "0"].includes(typed)) pen.erase();
  else if (typed === "Enter" && onBoard && pen.held) pen.enter(pen.held, event.shiftKey);
  else if (typed === "N" || (typed === " " && onBoard)) toggleNotes();
  else if (typed === "H" || typed === "?") hint();
  else if (typed === "P") pause(!clock.paused);
  else if (pencil.takeUp(typed)) draw();
  else if (typed === "Escape") {
    hints.close();
    pen.drop();
    draw();
  } else return playing() && board.steer(event);
  return true;
}

function listen() {
  board.addEventListener("select", highlight);
  addEventListener("keydown", (event) => !elsewhere(event) && !event.altKey && obey(event) && event.preventDefault());
  addEventListener("popstate", () => new URLSearchParams(location.search).get("game") === game.about.id || openAddress());
  onReturn(() => {
    clock.follow(game.about.id, game.frame);
    return game.catchUp();
  });
  listenToDialogs(begin);
  for (const control of findAll("[data-move]", HTMLButtonElement)) {
    const move = control.dataset.move ?? "";
    control.onclick = () => play(move === "restart" ? game.about.restart : [move]);
  }
  button("undo").onclick = () => pen.retrace("undo");
  button("redo").onclick = () => pen.retrace("redo");
  button("erase").onclick = () => pen.erase();
  button("notes").onclick = toggleNotes;
  button("hint").onclick = hint;
  button("pause").onclick = () => pause(!clock.paused);
  button("resume").onclick = () => {
    pause(false);
    board.focusCursor();
  };
  button("again").onclick = () => begin({ puzzle: game.about.puzzle, again: true });
  button("another").onclick = () => game.about.another && begin(game.about.another);
}

async function start() {
  const wantsHint = location.hash === "#hint";
  await openAddress();
  listen();
  addEventListener("gone", () => game.about.way_back && location.replace(addressOf(game.about.way_back))); // its tasks say why
  root.inert = false;
  if (!wantsHint) return;
  pause(false);
  await hint();
}

start();

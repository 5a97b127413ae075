// The solver's second half: a solution step by step, and the other steps that a position offers.

import { Refusal, addressOf, api, button, find, findAll, keepInAddress, leaveFor, make, part, say } from "../shared/kletka.js";
import { Editor } from "./editor.js";
import { Bringing } from "./bringing.js";
import { Findings } from "./findings.js";
import { Job } from "../shared/job.js";
import { elsewhere } from "./keys.js";
import { marksOf, withMarks } from "./marks.js";
import { Photo } from "./photo.js";
import { Sketch } from "./sketch.js";
import { Walk } from "./walk.js";

/**
 * @typedef {import("./editor.js").Entry} Entry
 * @typedef {object} Shown
 * @property {string | null} lesson
 * @property {string} title
 * @property {string} text
 * @property {string} picture
 * @property {string | null} plain
 * @property {import("./walk.js").Stop[]} walk
 * @typedef {Shown & {before: Entry, single: boolean}} Placed
 */

const box = (/** @type {string} */ id) => find(`#${id}`, HTMLInputElement);

const editor = new Editor();
const findings = new Findings(editor);
const sketch = new Sketch(editor, findings);
const bringing = new Bringing(editor, new Photo(editor, findings), () => part("editor").hidden && turnTo(true));
const solving = new Job(part("working"));
const listing = new Job(part("listing"));
const slider = box("slider");

/** Where the explanation starts. @type {Entry} */
let start;
/** @type {Placed[]} */
let steps = [];
let solution = "";
/** Why the steps end before the solution, if they do. @type {string | null} */
let stopped = null;
/** The step on show; one past the last is the solution. */
let at = 0;

/** @param {boolean} editing */
function turnTo(editing) {
  solving.cancel();
  listing.cancel();
  if (editing) editor.adopt();
  else bringing.cancel();
  part("editor").hidden = !editing;
  part("explanation").hidden = editing;
  keepPlace();
}

/** The step comes last, so that the address does not end in dots. */
function keepPlace() {
  if (part("explanation").hidden) return keepInAddress({ puzzle: "", marks: "", uniqueness: "", step: "" });
  const uniqueness = box("uniqueness").checked ? "" : "off";
  keepInAddress({ puzzle: part("editor").dataset.puzzle, marks: marksOf(start), uniqueness, step: at + 1 });
}

/** @param {Entry} entry @param {number} [step] the one to show */
async function explain(entry, step = 0) {
  start = entry;
  at = step;
  turnTo(false);
  steps = [];
  solution = "";
  for (const id of ["problem", "facts", "outline", "offers", "pictures"]) part(id).replaceChildren();
  part("diagram").innerHTML = find("sudoku-board .picture", HTMLElement).innerHTML;
  part("stepper").hidden = part("step").hidden = part("outline-card").hidden = true;
  part("explanation").dataset.state = "working";
  if (!part("explanation").contains(document.activeElement)) part("explanation").focus({ preventScroll: true });
  part("diagram").scrollIntoView({ block: "nearest" });
  let total = 0;
  await solving.lines("/api/sudoku/explain", { entry, uniqueness: box("uniqueness").checked }, (item) => {
    if (item.problem) {
      part("problem").textContent = item.problem;
      if (item.pictures.length) part("diagram").innerHTML = item.pictures[0];
      part("pictures").innerHTML = item.pictures.slice(1).join("");
    } else if (item.solution) {
      solution = item.solution;
      total = item.steps;
      stopped = item.stopped;
    } else if (item.fact) part("facts").append(item.fact, " ");
    else steps.push(item);
    if (solution && steps.length === total && !item.fact) layOut();
  });
  part("explanation").dataset.state = "done";
}

function layOut() {
  slider.max = String(steps.length);
  part("stepper").hidden = part("outline-card").hidden = false;
  part("outline").replaceChildren(
    ...steps.map((step, index) => {
      const title = step.single ? step.title : make("b", {}, step.title);
      return make("li", {}, make("button", { type: "button", className: "quiet", onclick: () => go(index) }, title));
    }),
  );
  go(at);
  // On a phone the menus give up their room to the sentence, but the grid does not.
  for (const id of ["step", "diagram"]) part(id).scrollIntoView({ block: "nearest" });
}

/** @param {number} index */
function go(index) {
  glance(index);
  keepPlace();
}

/** Safari refuses an address that changes as fast as a slider moves. @param {number} index */
function glance(index) {
  if (!solution) return;
  at = Math.max(0, Math.min(index, steps.length));
  const step = steps[at];
  const place = say(`sudoku-solver.script.${step ? "step" : stopped ? "answer" : "solved"}`, { number: at + 1, total: steps.length });
  slider.value = String(at);
  slider.ariaValueText = place;
  findAll("#outline button", HTMLElement).forEach((entry, index) => (entry.ariaCurrent = index === at ? "step" : null));
  for (const id of ["first", "back"]) button(id).ariaDisabled = String(at === 0);
  for (const id of ["next", "last"]) button(id).ariaDisabled = String(!step);
  button("next-hard").ariaDisabled = String(nextHard() < 0);
  show(place, step);
  listOffers();
}

function nextHard() {
  return steps.findIndex((step, index) => index > at && !step.single);
}

/** @param {string} heading @param {Shown | undefined} step @param {Entry} [after] offers to go on from there */
function show(heading, step, after) {
  part("step").hidden = false;
  part("diagram").innerHTML = step ? (!box("candidates").checked && step.plain) || step.picture : solution;
  part("step-heading").textContent = heading;
  part("step-text").textContent = step?.text ?? stopped ?? say("sudoku-solver.script.solved-text");
  const lesson = find("#step-lesson", HTMLAnchorElement);
  lesson.hidden = !step?.lesson;
  lesson.href = addressOf(step?.lesson ?? "/sudoku/learn");
  button("take").hidden = !after;
  button("take").onclick = () => after && explain(after);
  find("chain-walk", Walk).follow(step?.walk ?? [], part("diagram"));
}

async function listOffers() {
  listing.cancel();
  part("offers").replaceChildren();
  const entry = solution ? steps[at]?.before : start;
  if (!entry || !find("#all-steps", HTMLDetailsElement).open) return;
  const question = { entry, chains: box("chains").checked, uniqueness: box("uniqueness").checked };
  /** @type {Map<string, HTMLElement[]>} */
  const groups = new Map();
  await listing.lines("/api/sudoku/steps", question, (step) => {
    const choose = async () => {
      const chosen = await api("/api/sudoku/step", { entry, step });
      show(say("sudoku-solver.script.another"), chosen, chosen.after);
      part("diagram").scrollIntoView({ block: "nearest" });
    };
    const offer = make("li", {}, make("button", { type: "button", className: "quiet", onclick: choose }, step.move));
    groups.set(step.title, [...(groups.get(step.title) ?? []), offer]);
  });
  for (const [title, offers] of groups) {
    const summary = make("summary", {}, say("sudoku-solver.script.group", { title, total: offers.length }));
    part("offers").append(make("details", {}, summary, make("ul", { className: "choices" }, ...offers)));
  }
  if (!groups.size) part("offers").append(say("sudoku-solver.script.no-steps"));
}

/**
 * Whether the work can go on. If not, the editor shows what is wrong with the clues.
 * @param {boolean} [ownCount] the player's digits may be what makes the solution unique
 */
async function sound(ownCount = false) {
  sketch.finishTyped();
  if (!(await editor.ready())) return false;
  const finding = await findings.check();
  if (!finding || (ownCount && finding.explainable)) return true;
  turnTo(true);
  findings.reveal();
  return false;
}

/** Carry the grid over to the play page. @param {string} then */
function play(then) {
  return leaveFor(async () => {
    if (!(await sound())) return undefined;
    try {
      const game = await api("/api/sudoku/games", { entry: editor.entry });
      return `/sudoku/play?game=${game.id}${then}`;
    } catch (error) {
      if (!(error instanceof Refusal) || error.passing) throw error;
      // Whatever keeps it from being a game is best shown by the explanation.
      explain(editor.entry);
      return undefined;
    }
  });
}

async function openAddress() {
  const address = new URLSearchParams(location.search);
  box("uniqueness").checked = address.get("uniqueness") !== "off";
  if (!((await editor.start()) && (await editor.ready()))) return;
  const marks = address.get("marks");
  if (!marks && !(await sound())) return;
  const step = Math.max(0, parseInt(address.get("step") ?? "") - 1 || 0);
  await explain(marks ? withMarks(editor.entry, marks) : editor.entry, step);
}

button("explain").onclick = async () => {
  if (await sound(true)) await explain(editor.entry);
};
button("get-hint").onclick = button("photo-hint").onclick = () => play("#hint");
button("play").onclick = () => play("");
button("edit").onclick = () => {
  turnTo(true);
  button("explain").focus({ preventScroll: true });
};
find("#working button", HTMLElement).addEventListener("click", () => solution || turnTo(true));
button("first").onclick = () => go(0);
button("back").onclick = () => go(at - 1);
button("next").onclick = () => go(at + 1);
button("last").onclick = () => go(steps.length);
button("next-hard").onclick = () => nextHard() < 0 || go(nextHard());
slider.oninput = () => glance(Number(slider.value));
slider.onchange = keepPlace;
box("candidates").onchange = () => go(at);
box("uniqueness").onchange = () => explain(start);
box("chains").onchange = part("all-steps").ontoggle = listOffers;
addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && !part("explanation").hidden && !elsewhere(event) && !event.altKey) (event.repeat ? glance : go)(at + by);
});
addEventListener("keyup", () => part("explanation").hidden || keepPlace());

openAddress();

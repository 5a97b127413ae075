// The buttons that compute a number, each group with its progress bar and its result.

import { Job } from "../shared/job.js";
import { Refusal, announce, find, findAll, keepInAddress, make, say } from "../shared/kletka.js";
import { dropped } from "../shared/newest.js";

/** @typedef {{written: string, text: string, picture?: string, summary?: string, head?: string[], rows?: string[][]}} Result */

/** @param {HTMLElement} place @param {Result} result @param {number} seconds */
function show(place, { written, text, picture, summary, head, rows }, seconds) {
  const time = seconds.toLocaleString(document.documentElement.lang, { maximumSignificantDigits: 2 });
  place.replaceChildren(make("p", { className: "number" }, written), make("p", {}, text));
  if (picture) place.insertAdjacentHTML("beforeend", picture);
  if (summary && head && rows) {
    const table = make(
      "table",
      { className: rows.length < 8 ? "" : "long" },
      make("tr", {}, ...head.map((title) => make("th", { scope: "col" }, title))),
      ...rows.map((row) => make("tr", {}, ...row.map((value) => make("td", {}, value)))),
    );
    const scroller = make("div", { className: "scroll", tabIndex: 0, role: "group", ariaLabel: summary }, table);
    place.append(make("details", { open: rows.length < 10 }, make("summary", {}, summary), scroller));
  }
  place.append(make("p", { className: "muted" }, say("numbers.script.took", { time })));
  announce(`${written}. ${text}`);
}

const wanted = new URLSearchParams(location.search).getAll("shown");
/** The computation of each group whose result is on view, or was when the page was left. @type {Map<HTMLElement, string>} */
const shown = new Map();
let recomputing = Promise.resolve();

for (const computer of findAll(".computer", HTMLElement)) {
  const job = new Job(find(".working", HTMLElement, computer));
  const place = find(".result", HTMLElement, computer);
  let current = "";

  /** @param {string} computation */
  async function compute(computation) {
    if (job.running && computation === current) return;
    current = computation;
    const started = performance.now();
    place.replaceChildren();
    shown.delete(place);
    keepInAddress({ shown: [...shown.values()] });
    try {
      await job.lines(`/api/numbers/${computation}`, {}, (result) => {
        show(place, result, (performance.now() - started) / 1000);
        keepInAddress({ shown: [...shown.set(place, computation).values()] });
      });
    } catch (error) {
      if (error instanceof Refusal) place.append(make("p", { className: "notice bad", role: "alert" }, error.message));
      else if (!dropped(error)) throw error;
    }
  }

  for (const button of findAll("[data-compute]", HTMLButtonElement, computer)) {
    const computation = button.dataset.compute ?? "";
    button.addEventListener("click", () => compute(computation));
    if (!wanted.includes(computation)) continue;
    shown.set(place, computation);
    recomputing = recomputing.then(() => (current ? undefined : compute(computation)));
  }
}

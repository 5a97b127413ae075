// The buttons that compute a number, each group with its progress bar and its result.

import { Job } from "../shared/job.js";
import { Refusal, announce, find, findAll, make, say } from "../shared/kletka.js";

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

for (const computer of findAll(".computer", HTMLElement)) {
  const job = new Job(find(".working", HTMLElement, computer));
  const place = find(".result", HTMLElement, computer);

  for (const button of findAll("[data-compute]", HTMLButtonElement, computer)) {
    button.addEventListener("click", async () => {
      const started = performance.now();
      place.replaceChildren();
      try {
        await job.lines(`/api/numbers/${button.dataset.compute}`, {}, (result) => {
          show(place, result, (performance.now() - started) / 1000);
        });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        place.append(make("p", { className: "notice bad", role: "alert" }, error.message));
      }
    });
  }
}

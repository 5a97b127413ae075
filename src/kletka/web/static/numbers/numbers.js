// The buttons that compute a number, each group with its progress bar and its result.

import { Refusal, announce, find, findAll, make, say, stream } from "../kletka.js";

/** @typedef {{written: string, text: string, picture?: string, summary?: string, head?: string[], rows?: string[][]}} Result */

/** @param {HTMLElement} place @param {Result} result @param {number} seconds */
function show(place, { written, text, picture, summary, head, rows }, seconds) {
  const time = seconds.toLocaleString(document.documentElement.lang, { maximumSignificantDigits: 2 });
  place.replaceChildren(make("p", { className: "number" }, written), make("p", {}, text));
  if (picture) place.insertAdjacentHTML("beforeend", picture);
  if (summary && head && rows) {
    const table = make(
      "table",
      {},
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
  const bar = find("progress", HTMLProgressElement, computer);
  const stop = find(".stop", HTMLButtonElement, computer);
  const place = find(".result", HTMLElement, computer);
  let running = new AbortController();
  stop.addEventListener("click", () => running.abort());

  for (const button of findAll("[data-compute]", HTMLButtonElement, computer)) {
    button.addEventListener("click", async () => {
      running.abort();
      const mine = (running = new AbortController());
      const started = performance.now();
      place.replaceChildren();
      bar.removeAttribute("value");
      bar.hidden = stop.hidden = false;
      try {
        for await (const report of stream(`/api/numbers/${button.dataset.compute}`, {}, { signal: mine.signal })) {
          if (report.number) show(place, report, (performance.now() - started) / 1000);
          else if (report.total) bar.value = report.done / report.total;
        }
      } catch (error) {
        if (error instanceof Refusal) place.append(make("p", { className: "notice bad", role: "alert" }, error.message));
        else if (!mine.signal.aborted) throw error;
      } finally {
        if (running === mine) {
          if (document.activeElement === stop) button.focus();
          bar.hidden = stop.hidden = true;
        }
      }
    });
  }
}

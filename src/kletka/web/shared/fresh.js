// Coming back to a page, by Back or from another tab, shows how things stand now.

import { findAll, request } from "./kletka.js";
import { Newest } from "./newest.js";

const HINTS_OFF_MILLISECONDS = 8000;

/** Back may take a page from the browser's cache, and run its scripts anew. */
export const cameByBack = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"))[0]?.type === "back_forward";

/** Call `catchUp` whenever the player returns to this page. If it fails, the page stays as it is. @param {() => unknown} catchUp */
export function onReturn(catchUp) {
  let due = 0;
  function returned() {
    clearTimeout(due); // one return sets off several of these
    due = setTimeout(() => document.hidden || Promise.resolve(catchUp()).catch(() => {}), 30);
  }
  addEventListener("pageshow", (event) => event.persisted && returned());
  addEventListener("focus", returned);
  addEventListener("online", returned);
  document.addEventListener("visibilitychange", returned);
  // Nothing else tells a pupil who is stuck that the teacher has turned hints on again.
  setInterval(() => document.querySelector("#hint[aria-disabled=true]") && returned(), HINTS_OFF_MILLISECONDS);
}

const newest = new Newest();
const parts = (within = document) => findAll("[data-fresh]", HTMLElement, within);
const drawn = parts().map((part) => part.innerHTML);

/** Draw the parts marked `data-fresh` as the server now would. Each that changes dispatches `refreshed`. */
export async function refresh() {
  const text = await newest.run(async (signal) => (await request(location.href, undefined, { signal })).text());
  const standing = parts();
  parts(new DOMParser().parseFromString(text, "text/html")).forEach(({ innerHTML }, index) => {
    if (drawn[index] === innerHTML) return;
    standing[index].innerHTML = drawn[index] = innerHTML;
    standing[index].dispatchEvent(new Event("refreshed", { bubbles: true }));
  });
}

if (drawn.length) {
  onReturn(refresh);
  if (cameByBack) refresh().catch(() => {});
}

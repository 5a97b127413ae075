// Buttons and forms that start a puzzle.

import { keepForm } from "../shared/form.js";
import { api, findAll, leaveFor } from "../shared/kletka.js";

/** @param {HTMLElement} source @param {Record<string, unknown>} [fields] */
function start(source, fields = {}) {
  return leaveFor(async () => {
    const { id } = await api("/api/tiles/puzzles", { ...JSON.parse(source.dataset.start ?? ""), ...fields });
    return `/tiles/puzzles/${id}`;
  });
}

// Not on each button, since those with ticks are drawn afresh.
addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button[data-start]");
  if (button instanceof HTMLElement) start(button);
});

for (const form of findAll("form[data-start]", HTMLFormElement)) {
  keepForm(form);
  form.onsubmit = (event) => {
    event.preventDefault();
    start(form, Object.fromEntries(new FormData(form)));
  };
}

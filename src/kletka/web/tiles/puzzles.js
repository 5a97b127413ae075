// Buttons and forms that start a puzzle.

import { api, findAll } from "../shared/kletka.js";

/** @param {HTMLElement} source @param {Record<string, unknown>} [fields] */
async function start(source, fields = {}) {
  source.ariaBusy = "true";
  try {
    const { id } = await api("/api/tiles/puzzles", { ...JSON.parse(source.dataset.start ?? ""), ...fields });
    location.assign(`/tiles/puzzles/${id}`);
  } finally {
    source.ariaBusy = "false";
  }
}

for (const button of findAll("button[data-start]", HTMLButtonElement)) button.onclick = () => start(button);

for (const form of findAll("form[data-start]", HTMLFormElement)) {
  form.onsubmit = (event) => {
    event.preventDefault();
    start(form, Object.fromEntries(new FormData(form)));
  };
}

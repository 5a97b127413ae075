// What /sudoku/print adds to the form for paper: presets and single pictures.

import { edited, fill } from "../shared/form.js";
import { find, findAll, keepInAddress, toast } from "../shared/kletka.js";
import { downloadSheets } from "../shared/paper.js";

/** What is the user's own, and no preset's business. */
const KEPT = [
  ...["variant", "seed", "title", "own", "puzzles", "format", "paper", "answers", "qr", "base_url"],
  ...findAll("#publishing [name]", HTMLElement).map((field) => field.getAttribute("name") ?? ""),
];

const form = find("#sheets", HTMLFormElement);

/** @param {Record<string, string | string[]>} preset values by their fields' names */
function apply(preset) {
  const kept = KEPT.map((name) => {
    const field = /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
    return [name, field.type === "checkbox" && !field.checked ? "off" : field.value];
  });
  const own = Object.fromEntries(kept);
  // The paper that the last preset chose is not the user's own, after a reload too.
  if (own.format === history.state?.presetFormat) delete own.format;
  history.replaceState({ presetFormat: preset.format }, "");
  const values = { ...own, ...preset };
  form.reset();
  fill(form, (name) => [values[name] ?? []].flat());
  edited(form);
}

function greyOutNewPuzzles() {
  find("#new", HTMLFieldSetElement).disabled = find("[name=own]", HTMLInputElement).checked;
}

for (const button of findAll("[data-preset]", HTMLButtonElement)) {
  button.addEventListener("click", () => apply(JSON.parse(button.dataset.preset ?? "{}")));
}
for (const button of findAll("[data-export]", HTMLButtonElement)) {
  button.addEventListener("click", () => {
    if (new FormData(form).get("variant")) toast(button.dataset.wordless ?? "");
    return downloadSheets(`${form.dataset.api}/picture/${button.dataset.export}`);
  });
}
form.addEventListener("input", greyOutNewPuzzles);
greyOutNewPuzzles();
document.getElementById(`preset-${new URLSearchParams(location.search).get("preset")}`)?.click();
keepInAddress({ preset: null }); // or a reload would undo what is changed from now on

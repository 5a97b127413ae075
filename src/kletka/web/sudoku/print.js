// What /sudoku/print adds to the form for paper: presets, QR codes and single pictures.

import { find, findAll } from "../shared/kletka.js";
import { download, fields } from "../shared/paper.js";

const form = find("#sheets", HTMLFormElement);

/** @param {Record<string, string | boolean | string[]>} preset values by a field's name or id */
function apply(preset) {
  const kept = fields();
  form.reset();
  for (const [name, value] of Object.entries({ seed: kept.seed ?? "1", title: kept.title ?? "", ...preset })) {
    for (const field of form.querySelectorAll(`[name="${name}"], [id="${name}"]`)) {
      if (field instanceof HTMLInputElement && field.type === "checkbox") {
        field.checked = Array.isArray(value) ? value.includes(field.value) : Boolean(value);
      } else Object.assign(field, { value });
    }
  }
  form.dispatchEvent(new Event("input"));
}

function showWhatApplies() {
  const qr = find("#qr", HTMLInputElement).checked;
  find("#address", HTMLElement).hidden = find("[name=base_url]", HTMLInputElement).disabled = !qr;
  find("#new", HTMLFieldSetElement).disabled = find("[name=puzzles]", HTMLTextAreaElement).value.trim() !== "";
}

for (const button of findAll("[data-preset]", HTMLButtonElement)) {
  button.addEventListener("click", () => apply(JSON.parse(button.dataset.preset ?? "{}")));
}
for (const button of findAll("[data-export]", HTMLButtonElement)) {
  button.addEventListener("click", () => download(`${form.dataset.api}/picture/${button.dataset.export}`, fields()));
}
form.addEventListener("input", showWhatApplies);
showWhatApplies();
document.getElementById(`preset-${new URLSearchParams(location.search).get("preset")}`)?.click();

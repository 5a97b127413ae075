// A player's settings are the fields marked `data-setting`, remembered by this browser.

import { findAll } from "../shared/kletka.js";
import { recall, remember } from "../shared/memory.js";

export class Settings {
  #fields = findAll("input[data-setting]", HTMLInputElement);

  /** @param {string} storedAs @param {(name: string) => void} changed */
  constructor(storedAs, changed) {
    const stored = recall(storedAs) ?? {};
    for (const field of this.#fields) {
      const wanted = stored[field.name];
      if (wanted !== undefined) field.checked = field.type === "radio" ? field.value === wanted : wanted;
      field.onchange = () => {
        remember(storedAs, { ...recall(storedAs), [field.name]: field.type === "radio" ? field.value : field.checked });
        changed(field.name);
      };
    }
  }

  /** Whether a box is ticked. @param {string} name */
  on(name) {
    return this.#fields.some((field) => field.name === name && field.checked);
  }

  /** The value of a group of radio buttons. @param {string} name */
  chosen(name) {
    return this.#fields.find((field) => field.name === name && field.checked)?.value;
  }

  /** Allow only these values of a group. @param {string} name @param {string[]} values */
  offer(name, values) {
    for (const field of this.#fields) if (field.name === name) field.disabled = !values.includes(field.value);
  }
}

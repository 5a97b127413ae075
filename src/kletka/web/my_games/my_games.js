// Opening a written match.

import { keepForm } from "../shared/form.js";
import { api, find, leaveFor } from "../shared/kletka.js";

const form = find("#import", HTMLFormElement);
const text = find("textarea", HTMLTextAreaElement, form);
const file = find("input", HTMLInputElement, form);

const open = () => leaveFor(async () => `/play/${(await api("/api/transcripts", { text: text.value })).id}`);

find("#choose-file", HTMLButtonElement).addEventListener("click", () => file.click());
file.addEventListener("change", async () => {
  text.value = (await file.files?.[0]?.text()) ?? "";
  file.value = ""; // so that the same file can be chosen again
  await open();
});

keepForm(form);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  open();
});

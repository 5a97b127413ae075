// Opening a written match.

import { api, find } from "../shared/kletka.js";

const form = find("#import", HTMLFormElement);
const text = find("textarea", HTMLTextAreaElement, form);
const file = find("input", HTMLInputElement, form);

find("#choose-file", HTMLButtonElement).addEventListener("click", () => file.click());
file.addEventListener("change", async () => {
  text.value = (await file.files?.[0]?.text()) ?? "";
  form.requestSubmit();
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { id } = await api("/api/transcripts", { text: text.value });
  location.assign(`/play/${id}`);
});

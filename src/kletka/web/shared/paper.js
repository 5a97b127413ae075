// The form of a page that prints sheets: a live preview, and the download.

import { Job } from "./job.js";
import { Refusal, announce, api, find, findAll, make, request, say } from "./kletka.js";
import { Newest, dropped } from "./newest.js";

const TYPING_MILLISECONDS = 350;

const form = find("#sheets", HTMLFormElement);
const path = form.dataset.api ?? "";
const preview = find("#preview", HTMLElement);
const fault = find("#fault", HTMLElement);
const paperChoice = find("#paper-choice", HTMLSelectElement);
const paper = find("[name=paper]", HTMLInputElement, form);
const answers = find("[name=answers]", HTMLSelectElement, form);
const making = new Job(find("#making", HTMLElement));
const drawing = new Newest((busy) => (preview.ariaBusy = String(busy)));

/**
 * The form as JSON. Empty fields are left out, and checkboxes that have values make a list.
 * @returns {Record<string, any>}
 */
export function fields() {
  /** @type {Record<string, any>} */
  const values = {};
  for (const [name, value] of new FormData(form)) {
    if (form.querySelector(`[name="${name}"][type=checkbox][value]`)) (values[name] ??= []).push(value);
    else if (value !== "") values[name] = value;
  }
  return { ...values, answers: answers.value === "end" ? "end" : "none" };
}

/** @param {unknown} error */
function explain(error) {
  if (error instanceof Refusal) fault.textContent = error.message;
  else if (!dropped(error)) throw error;
}

async function showPreview() {
  try {
    /** @type {{pages: string[]}} */
    const { pages } = await drawing.run((signal) => api(`${path}/preview`, fields(), { signal }));
    const images = pages.map((src, i) => make("img", { src, alt: say("sheets.script.page", { number: i + 1 }) }));
    find("#pages", HTMLElement).replaceChildren(...images);
    fault.replaceChildren();
  } catch (error) {
    explain(error);
  }
  preview.classList.toggle("stale", fault.hasChildNodes());
}

/**
 * Save the file that the server makes from `body`.
 * @param {string} address
 * @param {Record<string, any>} body
 * @param {string} [suffix] added to the file's name
 */
export async function download(address, body, suffix = "") {
  try {
    await making.run(async (signal) => {
      const response = await request(address, body, { signal });
      const name = decodeURIComponent(response.headers.get("content-disposition")?.split("''")[1] ?? "");
      const href = URL.createObjectURL(await response.blob());
      make("a", { href, download: name.replace(".", `${suffix}.`) }).click();
    });
    announce(say("sheets.script.ready"));
  } catch (error) {
    explain(error);
  }
}

function refresh() {
  if (paperChoice.value) paper.value = paperChoice.value;
  find("label:has([name=paper])", HTMLElement, form).hidden = Boolean(paperChoice.value);
  find("#download-answers", HTMLElement).hidden = answers.value !== "separate";
  if (form.checkValidity()) showPreview();
}

function reseed() {
  for (const seed of findAll("[name=seed]", HTMLInputElement, form)) {
    seed.value = String(Math.floor(Math.random() * 1e6));
  }
  refresh();
}

let typing = 0;
form.addEventListener("input", (event) => {
  if (event.target === paperChoice) paper.value = paperChoice.value;
  clearTimeout(typing);
  typing = setTimeout(refresh, event instanceof InputEvent ? TYPING_MILLISECONDS : 0);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (making.running) return;
  if (event.submitter?.id === "download-answers") download(path, { ...fields(), answers: "only" }, "-answers");
  else download(path, fields());
});
form.querySelector("#reseed")?.addEventListener("click", reseed);
reseed();

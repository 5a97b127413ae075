// The form of a page that prints sheets: a live preview, and the download.

import { Refusal, announce, api, find, findAll, make, request, say } from "./kletka.js";

const TYPING_MILLISECONDS = 350;

const form = find("#sheets", HTMLFormElement);
const path = form.dataset.api ?? "";
const preview = find("#preview", HTMLElement);
const fault = find("#fault", HTMLElement);
const paperChoice = find("#paper-choice", HTMLSelectElement);
const paper = find("[name=paper]", HTMLInputElement, form);
const answers = find("[name=answers]", HTMLSelectElement, form);
const cancel = find("#cancel", HTMLButtonElement);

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
  else if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
}

let drawing = false;
let changed = false;

// One request at a time, and the newest fields win.
async function showPreview() {
  changed = true;
  if (drawing) return;
  drawing = true;
  preview.ariaBusy = "true";
  while (changed) {
    changed = false;
    try {
      /** @type {{pages: string[]}} */
      const { pages } = await api(`${path}/preview`, fields());
      const images = pages.map((src, i) => make("img", { src, alt: say("sheets.script.page", { number: i + 1 }) }));
      find("#pages", HTMLElement).replaceChildren(...images);
      fault.replaceChildren();
    } catch (error) {
      explain(error);
    }
  }
  drawing = false;
  preview.ariaBusy = "false";
  preview.classList.toggle("stale", fault.hasChildNodes());
}

/**
 * Save the file that the server makes from `body`.
 * @param {string} address
 * @param {Record<string, any>} body
 * @param {string} [suffix] added to the file's name
 */
export async function download(address, body, suffix = "") {
  const stop = new AbortController();
  cancel.onclick = () => stop.abort();
  showBusy(true);
  try {
    const response = await request(address, body, { signal: stop.signal });
    const name = decodeURIComponent(response.headers.get("content-disposition")?.split("''")[1] ?? "");
    const href = URL.createObjectURL(await response.blob());
    make("a", { href, download: name.replace(".", `${suffix}.`) }).click();
    announce(say("sheets.script.ready"));
  } catch (error) {
    explain(error);
  } finally {
    showBusy(false);
  }
}

/** @param {boolean} busy */
function showBusy(busy) {
  cancel.hidden = find("#making", HTMLElement).hidden = !busy;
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
  if (!cancel.hidden) return;
  if (event.submitter?.id === "download-answers") download(path, { ...fields(), answers: "only" }, "-answers");
  else download(path, fields());
});
form.querySelector("#reseed")?.addEventListener("click", reseed);
reseed();

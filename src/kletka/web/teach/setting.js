// Setting a class's tasks as homework, and taking in what the pupils send back.

import { Refusal, addressOf, api, copy, find, make, once, say } from "../shared/kletka.js";
import { recall, remember } from "../shared/memory.js";

const SITE = "kletka.homework-site";
/** More than the server takes in any encoding, so a longer file is refused and never read in part. */
const READ_BYTES = 4_000_000;
/** Addresses that reach no further than one computer or one network. */
const NEARBY = /^(localhost|[^.]*|.*\.local|127\..*|10\..*|192\.168\..*|172\.(1[6-9]|2\d|3[01])\..*)$/;

/** What follows the site's own address in that of one of its pages. */
const PAST_THE_SITE = /(\/((teach|homework|open|sudoku|chomp|tiles|play)(\/[^?#]*)?|\w+\.html)?)?([?#].*)?$/;

const [site, link, files] = ["site", "link", "files"].map((id) => find(`#${id}`, HTMLInputElement));
const [handed, fates] = [find("#handed", HTMLTextAreaElement), find("#fates", HTMLElement)];
const here = new URL(addressOf("/"), location.href).href;

function showLink() {
  const typed = site.value.trim() || here;
  const base = (typed.includes("://") ? typed : `https://${typed}`).replace(PAST_THE_SITE, "");
  link.value = `${base}/homework/#${find("#hints", HTMLElement).dataset.fragment}`;
  find("#nearby", HTMLElement).hidden = !NEARBY.test(/\/\/([^/:]*)/.exec(base)?.[1] ?? "");
}

/** Unlike `Blob.text`, a FileReader knows Notepad's UTF-16. @param {File} file @returns {Promise<string>} */
function textOf(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result ?? ""));
    reader.readAsText(file.slice(0, READ_BYTES));
  });
}

/** @param {string} path of the class @param {() => Promise<unknown>} changed */
export function setUpHomework(path, changed) {
  /** Whether all of it was taken. @param {string} text @param {string} [source] */
  async function takeIn(text, source = "") {
    /** @type {{taken: boolean, text: string}[]} */
    const met = await api(`${path}/homework`, { text }).catch((error) => {
      if (error instanceof Refusal) return [{ taken: false, text: error.message }];
      throw error;
    });
    fates.append(...met.map((fate) => make("p", { className: `notice ${fate.taken ? "good" : "bad"}` }, (fate.taken ? "" : source) + fate.text)));
    return met.every((fate) => fate.taken);
  }
  /** @param {() => Promise<unknown>} work */
  const afresh = (work) => once(async () => (fates.replaceChildren(), await work(), await changed()));

  site.value = recall(SITE) || site.value || here;
  site.oninput = () => (remember(SITE, site.value.trim()), showLink());
  addEventListener("refreshed", showLink);
  showLink();
  find("#copy", HTMLButtonElement).onclick = () => copy(link, say("classes.script.copied"));
  find("#take-in", HTMLButtonElement).onclick = () => afresh(async () => (await takeIn(handed.value)) && (handed.value = ""));
  find("#choose-files", HTMLButtonElement).onclick = () => files.click();
  files.onchange = () =>
    afresh(async () => {
      for (const file of files.files ?? []) await takeIn(await textOf(file), `${file.name}: `);
      files.value = "";
    });
}

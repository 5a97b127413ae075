// The frame round every page: the menu, the theme and language switches, and refusals that nobody caught.

import "./clicks.js";
import { cameByBack } from "./fresh.js";
import { Refusal, find, findAll, toast } from "./kletka.js";
import { recall, remember } from "./memory.js";
import { dropped } from "./newest.js";

const root = document.documentElement;
const LAST_LANGUAGE = "kletka.last-language";

find("#theme", HTMLButtonElement).addEventListener("click", () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  document.cookie = `kletka_theme=${root.dataset.theme}; Max-Age=31536000; Path=/; SameSite=Lax`;
});

for (const link of findAll("[data-language]", HTMLAnchorElement)) {
  // Pages keep their state in the address, so it is read at the last moment.
  link.addEventListener("click", () => {
    const address = new URL(location.href);
    address.searchParams.set("lang", link.dataset.language ?? "");
    link.href = address.href;
  });
}

// Back may bring a page from before a change of language, while the server now answers in the new one.
function followLanguage(/** @type {boolean} */ cameBack) {
  if (!cameBack) remember(LAST_LANGUAGE, root.lang);
  else if ((recall(LAST_LANGUAGE) ?? root.lang) !== root.lang) location.reload();
}
followLanguage(cameByBack);
addEventListener("pageshow", ({ persisted }) => persisted && followLanguage(true));

const currentPage = document.querySelector(".site-pages [aria-current]");
if (currentPage instanceof HTMLElement) {
  currentPage.parentElement?.scrollTo({ left: currentPage.offsetLeft - innerWidth / 2 });
}

for (const menu of findAll("#menu", HTMLButtonElement)) {
  menu.onclick = () => (menu.ariaExpanded = String(menu.ariaExpanded !== "true"));
  find("main", HTMLElement).addEventListener("pointerdown", () => (menu.ariaExpanded = "false"));
  addEventListener("keydown", ({ key }) => key === "Escape" && (menu.ariaExpanded = "false"));
}

addEventListener("pointerdown", () => toast(""), true);

addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) toast(event.reason.message);
  if (event.reason instanceof Refusal || dropped(event.reason)) event.preventDefault();
});

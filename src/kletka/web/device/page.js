// Starts a page of the static site. Its own scripts run only once it stands as the server would have sent it.

import { insist } from "../shared/insist.js";
import { cutOff, findAll } from "../shared/kletka.js";
import { standIn } from "./instead.js";
import { showNotices } from "./notices.js";
import { keepOffline } from "./offline.js";
import { connect, news, state } from "./python.js";

const html = document.documentElement;

/** The page as Python draws it now, or null in a browser that cannot run Python. */
async function drawn() {
  // The notices say what is being waited for.
  const text = await insist(() => fetch(location.href).then((response) => response.text()).catch(cutOff), () => {});
  return state.phase === "too-old" ? null : new DOMParser().parseFromString(text, "text/html");
}

/** @param {Document} page */
async function become(page) {
  const named = (/** @type {Element} */ part) => (part instanceof HTMLLinkElement ? part.href : part.outerHTML);
  for (const script of findAll("[data-script]", HTMLLinkElement)) script.remove();
  const had = [...document.head.children].map(named);
  const added = [...page.head.children].filter((part) => !part.matches("title") && !had.includes(named(part)));
  const styles = added.filter((part) => part.matches("[rel=stylesheet]"));
  const styled = styles.map((style) => new Promise((resolve) => Object.assign(style, { onload: resolve, onerror: resolve })));
  document.head.append(...added);
  await Promise.all(styled);
  document.title = page.title;
  document.body.replaceWith(page.body);
}

async function start() {
  standIn();
  showNotices();
  keepOffline();
  // On a first visit the page's own files go first, as Python's would crowd them out.
  if ("waiting" in html.dataset || navigator.serviceWorker?.controller) connect();
  const page = "waiting" in html.dataset ? await drawn() : null;
  if (page) await become(page);
  delete html.dataset.waiting;
  if (page) document.getElementById(location.hash.slice(1))?.scrollIntoView();
  try {
    for (const script of findAll("[data-script]", HTMLLinkElement)) await import(script.href);
  } catch (error) {
    dispatchEvent(new Event("cut-off"));
    throw error;
  } finally {
    html.dataset.started = "";
    dispatchEvent(new Event("refreshed"));
    news.dispatchEvent(new Event("change"));
    connect();
  }
}

if (!("leaving" in html.dataset)) start();

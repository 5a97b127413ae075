// What every page's scripts share: words, requests and telling the player.

import "./older.js";

const TOAST_MILLISECONDS = 7000;
const LEAVING_MILLISECONDS = 10000;

/**
 * The sentence `key`, from a table that the template included with `words(...)`.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 * @returns {string}
 */
export function say(key, values = {}) {
  for (const table of findAll("script[data-words]", HTMLScriptElement)) {
    const prefix = `${table.dataset.words}.`;
    if (!key.startsWith(prefix)) continue;
    let wording = JSON.parse(table.text);
    for (const name of key.slice(prefix.length).split(".")) wording = wording?.[name];
    if (typeof wording === "object") {
      wording = wording[new Intl.PluralRules(document.documentElement.lang).select(Number(values.count))];
    }
    if (typeof wording === "string") return wording.replace(/{(\w+)}/g, (_, name) => String(values[name]));
  }
  throw new Error(`${key} is not on this page`);
}

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function find(selector, kind, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`${selector} is not on this page`);
  return found;
}

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @param {ParentNode} [within]
 * @returns {T[]}
 */
export function findAll(selector, kind, within = document) {
  return [...within.querySelectorAll(selector)].flatMap((found) => (found instanceof kind ? [found] : []));
}

/** @param {string} id */
export const part = (id) => find(`#${id}`, HTMLElement);
/** @param {string} id */
export const button = (id) => find(`#${id}`, HTMLButtonElement);

/**
 * A new element. Strings among its children stay text.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} [properties]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** The server's reason for saying no. Left uncaught, it is shown as a toast. Status 0 is no answer. */
export class Refusal extends Error {
  /** @param {string} reason @param {number} status */
  constructor(reason, status) {
    super(reason);
    this.status = status;
  }

  /** Whether the same request may succeed later. */
  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/** A request got no answer, or half of one. @param {Error} error @returns {never} */
export function cutOff(error) {
  throw error.name === "AbortError" ? error : new Refusal(say("web.script.offline"), 0);
}

/**
 * GET `path`, or POST `body` to it as JSON. A file goes as it is.
 * @param {string} path
 * @param {unknown} [body]
 * @param {RequestInit} [options]
 */
export async function request(path, body, options = {}) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: body instanceof Blob ? body : JSON.stringify(body) };
  // On a page reached by Back, a browser would answer a GET from its cache, however stale.
  const response = await fetch(path, { cache: "no-store", ...(body === undefined ? {} : post), ...options }).catch(cutOff);
  if (response.ok) return response;
  if (response.status === 404) dispatchEvent(new CustomEvent("gone", { detail: path }));
  const answer = await response.json().catch(() => ({}));
  // A proxy answers for a server that is away.
  throw new Refusal(answer.error ?? say(`web.script.${response.status > 500 ? "offline" : "failed"}`), response.status);
}

/**
 * `request`, with the answer read as JSON.
 * @param {string} path
 * @param {unknown} [body]
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
export async function api(path, body, options) {
  const response = await request(path, body, options);
  return response.status === 204 ? null : response.json().catch(cutOff);
}

/**
 * The values of a `json_lines` answer as they arrive. Aborting `options.signal` stops the job.
 * @param {string} path
 * @param {unknown} [body]
 * @param {RequestInit} [options]
 * @returns {AsyncGenerator<any>}
 */
export async function* stream(path, body, options) {
  const response = await request(path, body, options);
  const reader = response.body?.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  for (let piece; (piece = await reader?.read().catch(cutOff)) && !piece.done; ) {
    const lines = (rest + decoder.decode(piece.value, { stream: true })).split("\n");
    rest = lines.pop() ?? "";
    for (const value of lines.map((line) => JSON.parse(line))) {
      if (value.error) throw new Refusal(value.error, 422);
      yield value;
    }
  }
}

/** Where a link to the server's `path` leads. On the static site that is as site/addresses.py has it. @param {string} path */
export function addressOf(path) {
  const { root } = document.documentElement.dataset;
  if (!root) return path;
  const { pathname, search, hash } = new URL(path, location.href);
  if (/\/[0-9a-f]{16}$/.test(pathname)) return `${root}open/?at=${pathname}${search.replace("?", "&")}${hash}`;
  return `${root}${pathname.slice(1)}${pathname.startsWith("/api/") || pathname === "/" ? "" : "/"}${search}${hash}`;
}

let starting = false;

/**
 * Start something, such as a new game, unless something is being started already.
 * @template T
 * @param {() => Promise<T>} start
 */
export async function once(start) {
  if (starting) return undefined;
  starting = true;
  document.body.classList.add("starting");
  try {
    return await start();
  } finally {
    starting = false;
    document.body.classList.remove("starting");
  }
}

/** Go, `once`, to the path that `ask` gives, if it gives one. @param {() => Promise<string | void>} ask */
export function leaveFor(ask) {
  return once(async () => {
    const address = await ask();
    if (!address) return;
    location.assign(addressOf(address));
    // This page stays alive until the next one comes, and comes alive again on Back.
    await new Promise((resume) => {
      addEventListener("pageshow", resume, { once: true });
      setTimeout(resume, LEAVING_MILLISECONDS);
    });
  });
}

/** Put the page's state in its address, with no new entry for Back. Empty values are taken out. @param {Record<string, unknown>} state */
export function keepInAddress(state) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(state)) {
    address.searchParams.delete(name);
    for (const each of [value ?? ""].flat()) if (each !== "") address.searchParams.append(name, String(each));
  }
  if (address.href !== location.href) history.replaceState(history.state, "", address);
}

/** Copy what a field holds, and say so. The clipboard is closed to a page served over plain HTTP. @param {HTMLInputElement} field @param {string} done */
export async function copy(field, done) {
  field.select();
  const copied = await (navigator.clipboard?.writeText(field.value).then(() => true, () => false) ?? document.execCommand("copy"));
  if (copied) toast(done);
  return copied;
}

let toastTimer = 0;

/** Show a message until the next touch, or for a while. @param {string} text */
export function toast(text) {
  const place = find("#toast", HTMLElement);
  // Over a game's line of talk, if that is in view, it hides neither the status nor the hand.
  const talk = text ? document.querySelector(".screen > .note")?.getBoundingClientRect() : null;
  const over = talk && talk.top >= 0 && talk.bottom <= innerHeight;
  place.className = over ? "over-talk" : "";
  place.style.cssText = over ? `left: ${talk.left}px; top: ${talk.bottom - 2}px; width: ${talk.width}px; min-height: ${talk.height - 4}px` : "";
  place.textContent = text;
  clearTimeout(toastTimer);
  if (text) toastTimer = setTimeout(() => toast(""), TOAST_MILLISECONDS);
}

/** Say that moves are waiting for the server, and why; or with null, that none are. @param {string | null} reason */
export function showHeld(reason) {
  const place = find("#offline", HTMLElement);
  const text = reason ? say("web.script.held", { reason }) : "";
  if (place.textContent !== text) place.textContent = text;
}

/** Tell a screen reader what the eye can see. @param {string} text */
export function announce(text) {
  find("#announcer", HTMLElement).textContent = text;
}

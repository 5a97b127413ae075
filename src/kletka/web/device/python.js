// A page's line to the worker in which Python runs.

/** @typedef {import("./worker.js").State} State */

/** Then a page stops starting it anew, which would only drain the battery. */
const MAX_DEATHS = 3;
const RETRY_MILLISECONDS = 3000;

/** The browser's own `fetch`, before pages are given another. */
export const fromHost = fetch.bind(globalThis);
/** @type {State} */
export const state = { phase: "fetching", done: 0, total: 0, trouble: null, name: "" };
/** Dispatches `change` when the state changes, or the number of requests that wait. */
export const news = new EventTarget();
/** For each request that has yet to be answered in full, how to give it up. @type {Set<(error: Error) => void>} */
const open = new Set();
/** Of those, how many have had no answer at all. */
export let unanswered = 0;
/** @type {{port: MessagePort | Worker, end: () => void} | undefined} */
let line;
let deaths = 0;
/** A browser that is set to keep nothing refuses a shared worker too. */
const shares = "SharedWorker" in globalThis && mayStore();
/** There the games go from page to page in the window's name, which lasts as long as the tab. */
const CARRIED = `kletka ${document.documentElement.dataset.root} `;

function mayStore() {
  try {
    return Boolean(localStorage);
  } catch {
    return false;
  }
}

/** @param {Partial<State>} changes */
function change(changes) {
  Object.assign(state, changes);
  news.dispatchEvent(new Event("change"));
}

/** Start Python, or join the one that runs. */
export function connect() {
  if (!("DecompressionStream" in globalThis && globalThis.WebAssembly && "Exception" in WebAssembly)) change({ phase: "too-old" });
  if (line || state.phase === "too-old" || deaths >= MAX_DEATHS) return;
  const address = new URL("worker.js", import.meta.url);
  // A shared worker would end with its last page, unless it is asked to wait for the next.
  const options = /** @type {WorkerOptions} */ ({ type: "module", extendedLifetime: true });
  const worker = shares ? new SharedWorker(address, options) : new Worker(address, options);
  const port = worker instanceof Worker ? worker : worker.port;
  const watching = new AbortController();
  let watched = "";
  line = {
    port,
    end() {
      watching.abort();
      port.onmessage = null;
      port.postMessage("leaving");
      if (worker instanceof Worker) worker.terminate();
    },
  };
  if (window.name.startsWith(CARRIED)) port.postMessage(Uint8Array.from(atob(window.name.slice(CARRIED.length)), (each) => each.charCodeAt(0)));
  worker.onerror = async () => {
    if (watched) return hangUp("dead");
    // It has not begun, and no browser says whether its scripts were cut off.
    const reachable = await fromHost(address, { cache: "no-store" }).then(() => true, () => false);
    if (line?.port !== port) return;
    hangUp(reachable ? "dead" : "unreachable");
    setTimeout(connect, RETRY_MILLISECONDS);
  };
  port.onmessage = (/** @type {MessageEvent<State | {complaint: string} | {carry: Uint8Array}>} */ { data }) => {
    if ("complaint" in data) return console.error(data.complaint);
    if ("carry" in data) return (window.name = CARRIED + btoa(Array.from(data.carry, (byte) => String.fromCharCode(byte)).join("")));
    if (data.phase === "dead" || data.phase === "too-old") return hangUp(data.phase);
    change(data);
    if (data.name === watched) return;
    // Nothing else tells a page that the system has ended the worker.
    navigator.locks?.request((watched = data.name), { signal: watching.signal }, () => hangUp("dead")).catch(() => {});
  };
  change({ phase: "fetching" });
}

/** @param {State["phase"]} phase */
function hangUp(phase) {
  for (const giveUp of open) giveUp(new TypeError("Python has gone"));
  line?.end();
  line = undefined;
  if (phase === "dead") deaths += 1;
  change({ phase, done: 0, total: 0 });
}

addEventListener("pagehide", () => line && hangUp("fetching"));
addEventListener("pageshow", ({ persisted }) => persisted && connect());

/** @param {unknown} message @returns {MessagePort} on which the answer comes */
function send(message) {
  connect();
  const { port1, port2 } = new MessageChannel();
  line?.port.postMessage(message, [port2]);
  return port1;
}

/** Download the heavy parts now. @returns {Promise<boolean>} whether they have all come */
export function downloadEverything() {
  return new Promise((resolve) => (send("everything").onmessage = ({ data }) => resolve(data)));
}

/**
 * What `fetch` would give from a server.
 * @param {string} target the server's path and query
 * @param {RequestInit} options
 * @returns {Promise<Response>}
 */
export async function ask(target, { method = "GET", body, signal } = {}) {
  const bytes = new Uint8Array(await new Response(body).arrayBuffer());
  if (signal?.aborted) throw new DOMException("", "AbortError");
  const port = send({ method, target, language: document.documentElement.lang, body: bytes });
  if (!line) throw new TypeError("This browser cannot run Python");
  return new Promise((resolve, reject) => {
    /** @type {ReadableStreamDefaultController | undefined} */
    let pieces;
    let answered = false;
    function count(/** @type {number} */ step) {
      unanswered += step;
      change({});
    }
    function end() {
      if (!answered) count(-1);
      answered = true;
      open.delete(giveUp);
      port.close();
    }
    function giveUp(/** @type {Error} */ error) {
      if (!open.has(giveUp)) return;
      port.postMessage("cancel");
      end();
      pieces?.error(error);
      reject(error);
    }
    const stream = new ReadableStream({ start: (controller) => void (pieces = controller), cancel: giveUp });
    open.add(giveUp);
    count(1);
    signal?.addEventListener("abort", () => giveUp(new DOMException("", "AbortError")));
    port.onmessage = ({ data: { status, headers, piece, ended } }) => {
      if (!answered) {
        answered = true;
        count(-1);
        resolve(new Response(status === 204 ? null : stream, { status, headers: JSON.parse(headers) }));
      }
      if (piece.length) pieces?.enqueue(piece);
      if (!ended) return;
      pieces?.close();
      end();
    };
  });
}

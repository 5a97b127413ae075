// A match's live stream of frames, taken up again whatever broke it.

import { onReturn } from "../shared/fresh.js";
import { api, Refusal } from "../shared/kletka.js";

const RETRY_MILLISECONDS = 1500;
/** The query that asks for a frame without the pieces' pictures, which the page has. */
export const BRIEF = "?pictures=no";

/**
 * @param {string} path
 * @param {object} listener
 * @param {(frame: any) => void} listener.receive
 * @param {(lost: boolean) => void} listener.lost is told when the connection goes, and when it is back
 * @param {() => void} listener.gone is told that the match no longer exists
 */
export function follow(path, { receive, lost, gone }) {
  /** @type {EventSource | undefined} */
  let frames;
  let retry = 0;
  let [begun, ended] = [false, false];

  function close() {
    frames?.close();
    frames = undefined;
    clearTimeout(retry);
  }

  function open() {
    close();
    // A browser allows few connections to one server, so a hidden tab gives its own up.
    if (ended || (document.hidden && begun)) return;
    frames = new EventSource(`${path}/frames${BRIEF}`);
    frames.onmessage = (event) => {
      begun = true;
      receive(JSON.parse(event.data));
      lost(false);
    };
    // EventSource gives up for good on a bad status, and does not say which it was.
    frames.onerror = async () => {
      close();
      retry = setTimeout(open, RETRY_MILLISECONDS);
      await look();
      if (!ended && frames?.readyState !== EventSource.OPEN) lost(true);
    };
  }

  async function look() {
    try {
      receive(await api(path + BRIEF));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.status !== 404) return;
      ended = true;
      close();
      gone();
    }
  }

  document.addEventListener("visibilitychange", open);
  addEventListener("pagehide", close);
  // A connection that was lost meanwhile may look open for a long time.
  addEventListener("online", open);
  onReturn(() => (frames ? look() : open()));
  open();
  return { look };
}

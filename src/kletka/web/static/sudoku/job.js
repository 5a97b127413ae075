// A long request with a progress bar and a Cancel button. One runs at a time.

import { find, stream } from "../kletka.js";

/** Work that ends sooner than this shows no bar. */
const QUIET_MILLISECONDS = 400;

export class Job {
  #stop = new AbortController();
  #panel;

  /** @param {HTMLElement} panel holds the <progress> and the button */
  constructor(panel) {
    this.#panel = panel;
    find("button", HTMLButtonElement, panel).onclick = () => this.cancel();
  }

  cancel() {
    this.#stop.abort();
    this.#panel.hidden = true;
  }

  /** Everything that the server sends but its progress. @param {string} path @param {unknown} body */
  async *run(path, body) {
    this.cancel();
    const { signal } = (this.#stop = new AbortController());
    const bar = find("progress", HTMLProgressElement, this.#panel);
    const timer = setTimeout(() => signal.aborted || (this.#panel.hidden = false), QUIET_MILLISECONDS);
    bar.removeAttribute("value");
    try {
      for await (const item of stream(path, body, { signal })) {
        signal.throwIfAborted();
        if (item.progress) bar.value = item.progress;
        else bar.removeAttribute("value");
        if (!("progress" in item)) yield item;
      }
    } finally {
      clearTimeout(timer);
      if (!signal.aborted) this.#panel.hidden = true;
    }
  }
}

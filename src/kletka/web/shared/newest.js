// Requests of which only the newest matters: a form being typed into, a slider being dragged.

/** A request this slow is cancelled for a newer one. A quicker one is left to end, which spares its helper. */
const PATIENCE_MILLISECONDS = 1000;

/** Whether a request was dropped on purpose. Left uncaught, that is no error. @param {unknown} error */
export const dropped = (error) => error instanceof DOMException && error.name === "AbortError";

export class Newest {
  #turn = 0;
  #stop = new AbortController();
  /** @type {Promise<unknown>} */
  #flying = Promise.resolve();
  #busy;

  /** @param {(busy: boolean) => void} [busy] is told when the waiting begins, and when all of it is over */
  constructor(busy) {
    this.#busy = busy;
  }

  /**
   * What `ask` gives, unless it is `dropped` for a later call. One is on its way at a time.
   * @template T
   * @param {(signal: AbortSignal) => Promise<T>} ask
   * @returns {Promise<T>}
   */
  async run(ask) {
    const turn = ++this.#turn;
    const unlessDropped = () => {
      if (turn !== this.#turn) throw new DOMException("", "AbortError");
    };
    this.#busy?.(true);
    await Promise.race([this.#flying, new Promise((go) => setTimeout(go, PATIENCE_MILLISECONDS))]);
    unlessDropped();
    this.#stop.abort();
    this.#stop = new AbortController();
    const asked = ask(this.#stop.signal);
    await (this.#flying = asked.catch(() => {}));
    unlessDropped();
    this.#busy?.(false);
    return asked;
  }

  cancel() {
    this.#turn++;
    this.#stop.abort();
    this.#busy?.(false);
  }
}

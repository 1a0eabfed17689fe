// A card's questions, of which only the latest matters.

import { hasCode } from "./api.js";
import { retryLater, setWaiting } from "./connection.js";

export class LatestRequest {
  #turn = 0;

  /** @param {Element} card shows that it waits @param {(error: unknown) => void} report */
  constructor(card, report) {
    this.card = card;
    this.report = report;
  }

  /**
   * Asks until the server answers, or a later question takes over.
   * @template T @param {() => Promise<T>} ask @param {(answer: T) => void} show
   * @returns {Promise<void>} ends with the first attempt
   */
  async run(ask, show) {
    const turn = ++this.#turn;
    this.card.ariaBusy = "true";
    const [outcome] = await Promise.allSettled([ask()]);
    if (turn !== this.#turn) return;
    if (outcome.status === "rejected" && hasCode(outcome.reason, "offline")) {
      return retryLater(this, () => turn === this.#turn && this.run(ask, show));
    }
    this.cancel();
    if (outcome.status === "fulfilled") show(outcome.value);
    else this.report(outcome.reason);
  }

  get isBusy() {
    return this.card.ariaBusy === "true";
  }

  cancel() {
    this.#turn++;
    this.card.ariaBusy = "false";
    setWaiting(this, false);
  }
}

// Requests of which only the latest matters, such as those for a verdict while a position is being typed.

import { hasCode } from "./api.js";
import { retryLater, setWaiting } from "./connection.js";

/** Runs the requests of one card of the page. Starting a request discards the answer to the one before. */
export class LatestRequest {
  /** Goes up whenever a request starts or is cancelled, so that an older request can tell it is obsolete. */
  #generation = 0;

  /**
   * @param {Element} card The element that is marked as busy while a request runs.
   * @param {(error: unknown) => void} onError
   */
  constructor(card, onError) {
    this.card = card;
    this.onError = onError;
  }

  /**
   * Repeats `request` until the server answers, or until a later request takes over.
   * @template T
   * @param {() => Promise<T>} request
   * @param {(answer: T) => void} onAnswer
   * @returns {Promise<void>} Resolves after the first attempt, even if more are to follow.
   */
  async run(request, onAnswer) {
    this.#generation++;
    const generation = this.#generation;
    const isLatest = () => generation === this.#generation;

    this.card.ariaBusy = "true";
    const [outcome] = await Promise.allSettled([request()]);
    if (!isLatest()) return;

    if (outcome.status === "rejected" && hasCode(outcome.reason, "offline")) {
      retryLater(this, () => {
        if (isLatest()) this.run(request, onAnswer);
      });
      return;
    }

    this.#stopWaiting();
    if (outcome.status === "fulfilled") onAnswer(outcome.value);
    else this.onError(outcome.reason);
  }

  get isBusy() {
    return this.card.ariaBusy === "true";
  }

  /** Discards the answer to the running request, and stops its retries. */
  cancel() {
    this.#generation++;
    this.#stopWaiting();
  }

  #stopWaiting() {
    this.card.ariaBusy = "false";
    setWaiting(this, false);
  }
}

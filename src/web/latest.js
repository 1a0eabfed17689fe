// Requests of which only the latest matters, such as those for a verdict while a position is being typed.

import { retryLater, setWaiting } from "./connection.js";
import { hasCode } from "./problem.js";

/** Runs one kind of request. Starting a request discards the answer to the one before. */
export class LatestRequest {
  /** Goes up whenever a request starts or is cancelled, so that an older request can tell it is obsolete. */
  #generation = 0;

  /**
   * Repeats `request` until the server answers, or until a later request takes over.
   * @template T
   * @param {() => Promise<T>} request
   * @param {(answer: T) => void} onAnswer
   * @param {(error: unknown) => void} onError
   */
  async run(request, onAnswer, onError) {
    this.#generation++;
    const generation = this.#generation;
    const isLatest = () => generation === this.#generation;

    const [outcome] = await Promise.allSettled([request()]);
    if (!isLatest()) return;

    if (outcome.status === "rejected" && hasCode(outcome.reason, "offline")) {
      retryLater(this, () => {
        if (isLatest()) this.run(request, onAnswer, onError);
      });
      return;
    }

    setWaiting(this, false);
    if (outcome.status === "fulfilled") onAnswer(outcome.value);
    else onError(outcome.reason);
  }

  /** Discards the answer to the running request, and stops its retries. */
  cancel() {
    this.#generation++;
    setWaiting(this, false);
  }
}

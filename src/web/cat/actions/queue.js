// Runs the player's actions one at a time.

import { withActionDone, withActionQueued, withMessage } from "../model/state.js";
import { errorInWords } from "../model/words.js";
import { store } from "../store.js";

/** @import { Game } from "../model/game.js" */

/** Resolves when every action that has been queued is done. */
let queue = Promise.resolve();

/**
 * Runs an action after those before it. The table shows as busy meanwhile, and says why if the action fails.
 * @param {() => Promise<unknown>} action
 */
export function run(action) {
  store.update(withActionQueued);
  queue = queue
    .then(action)
    .catch((error) => store.update(withMessage, errorInWords(error)))
    // `errorInWords` rethrows an error that is a bug in the page. It is logged, and the queue goes on.
    .catch(reportError)
    .then(() => store.update(withActionDone));
}

/**
 * Like `run`, for an action on the game that is open when its turn comes.
 * @param {(game: Game) => Promise<unknown>} action
 */
export function runOnGame(action) {
  run(async () => {
    if (store.state.game) await action(store.state.game);
  });
}

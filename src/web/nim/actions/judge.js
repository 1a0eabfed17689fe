// Judges an input file from a programming contest, which is pasted or uploaded.

import { get, send } from "../../api.js";
import { t } from "../../language.js";
import { LatestRequest } from "../../latest.js";
import { load, save } from "../../storage.js";
import { fileErrorInWords } from "../model/errors.js";
import { withJudge, withJudgeFields } from "../model/state.js";
import { store } from "../store.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Judge, JudgeInput } from "../model/state.js" */

const listRequest = new LatestRequest();

/** @type {Schemas["GameList"] | undefined} */
let cachedGameList;

export function runInBackground() {
  store.watch((state) => state.name, openJudge);
  store.watch((state) => state.judge?.input, saveInput);
}

/** @returns {Promise<Schemas["GameList"]>} */
async function fetchGameList() {
  /** @type {Schemas["GameList"]} */
  const gameList = cachedGameList ?? (await get("/nim"));
  cachedGameList = gameList;
  return gameList;
}

/**
 * Offers the judge if the game has a contest format.
 * @param {string} name
 */
function openJudge(name) {
  /** @param {Schemas["GameList"]} gameList */
  function onList({ games }) {
    const format = games.find((game) => game.name === name)?.judge;
    if (!format) return;

    // If the game's route takes a rule, the list gives the route with an example of one in its query.
    const [, query] = format.route.split("?");
    const rule = new URLSearchParams(query).get("rule") ?? "";
    const input = load(`judge.${name}`, { text: format.example, rule, misere: false });
    store.update(withJudge, { problem: format.problem, takesRule: rule !== "", input });
  }
  // Without the list, the rest of the tab still works.
  listRequest.run(fetchGameList, onList, () => {});
}

/** @param {JudgeInput | undefined} input */
function saveInput(input) {
  if (input) save(`judge.${store.state.name}`, { text: input.text, rule: input.rule, misere: input.misere });
}

/** Judges the file if one is chosen, and otherwise the pasted text. */
export async function judge() {
  const { name, judge } = store.state;
  if (!judge || judge.isBusy) return;

  store.update(withJudgeFields, { isBusy: true, output: undefined, error: undefined });
  const result = await requestOutput(name, judge);
  const isStillWanted = store.state.judge?.input === judge.input;
  if (isStillWanted) store.update(withJudgeFields, { ...result, isBusy: false });
}

/**
 * A failure is not retried for ever, because a large file would be sent again each time.
 * @param {string} name
 * @param {Judge} judge
 * @returns {Promise<Partial<Judge>>}
 */
async function requestOutput(name, { takesRule, input }) {
  const { text, rule, misere, file } = input;
  if (file && !(await isReadable(file))) {
    const error = t("{} has changed since you chose it. Choose it again.", file.name);
    return { error, input: { ...input, file: undefined } };
  }

  const query = takesRule ? `?${new URLSearchParams({ rule, misere: String(misere) })}` : "";
  try {
    return {
      output: await send(`/nim/${name}/judge${query}`, { method: "POST", body: file ?? `${text}\n` }),
    };
  } catch (error) {
    return { error: fileErrorInWords(error) };
  }
}

/**
 * A browser refuses to read a file that has changed since it was chosen. `fetch` reports that like a failure
 * of the network, so it is checked first.
 * @param {File} file
 */
async function isReadable(file) {
  const [outcome] = await Promise.allSettled([file.slice(0, 1).arrayBuffer()]);
  return outcome.status === "fulfilled";
}

// Opening a game, saving it, and asking the server for the verdict, for nimcat's move and for a rule's values.

import { get, post } from "../../api.js";
import { LatestRequest } from "../../latest.js";
import { load, save } from "../../storage.js";
import { withFields } from "../../store.js";
import { positionErrorInWords } from "../model/errors.js";
import { GAMES, exampleTexts, isGameName, positionOf } from "../model/games.js";
import { positionLink, readLink } from "../model/links.js";
import { MAX_PLOTTED_HEAPS } from "../model/plot.js";
import {
  chosenPosition,
  plottedRule,
  withFailure,
  withGame,
  withLinkedTexts,
  withNimcatsMove,
  withVerdict,
} from "../model/state.js";
import { store } from "../store.js";
import { keepFocusOnButtons } from "../views/play.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Position } from "../model/games.js" */
/** @import { Verdict } from "../model/terms.js" */

const verdictRequest = new LatestRequest();
const moveRequest = new LatestRequest();
const valuesRequest = new LatestRequest();

const ADDRESS_RETRY_MS = 1000;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let addressTimer;

export function runInBackground() {
  store.watch((state) => state.texts, onNewPosition);
  store.watch(plottedRule, askForValues);
}

/** Opens the game and the position that the address names, or else those of the last visit. */
export function openFromAddress() {
  const { name, texts, error = "" } = readLink(location.hash);
  const lastName = store.state.name || load("nim", "");
  openGame(name ?? (isGameName(lastName) ? lastName : "classic"));
  if (texts) store.update(withLinkedTexts, texts);
  store.update(withFields, { linkError: error });
  showAddress();
}

/** @param {string} name */
export function openGame(name) {
  if (name === store.state.name) return;
  save("nim", name);
  store.update(withGame, name, load(`nim.${name}`, { texts: exampleTexts(GAMES[name]), earlier: [] }));
}

function showAddress() {
  clearTimeout(addressTimer);
  if (!location.hash.startsWith("#nim")) return;
  try {
    history.replaceState(null, "", positionLink(store.state));
  } catch {
    // WebKit allows only 100 changes in 10 seconds, which a key that is held down can use up.
    addressTimer = setTimeout(showAddress, ADDRESS_RETRY_MS);
  }
}

function onNewPosition() {
  const { name, texts, reply, earlier } = store.state;
  save(`nim.${name}`, { texts, reply, earlier });
  moveRequest.cancel();

  /** @type {Position | undefined} */
  let position;
  // The texts are read inside the request, so that an `InputError` is shown like an error from the server.
  async function request() {
    position = positionOf(GAMES[name], texts);
    return { texts, position, verdict: await judgePosition(name, position) };
  }
  verdictRequest.run(
    request,
    (judged) => store.update(withVerdict, judged),
    (error) => store.update(withFailure, positionErrorInWords(error, position)),
  );
  showAddress();
}

/**
 * @param {string} name
 * @param {Position} position
 * @returns {Promise<Verdict>}
 */
function judgePosition(name, position) {
  const nodes = name === "graph" ? "&nodes=true" : "";
  return post(`/nim/${name}?numbers=string&after=true${nodes}`, position);
}

/** Plays the move that the player has marked, and lets nimcat answer it. */
export function playMove() {
  playNimcatsTurn(() => chosenPosition(store.state));
}

export function letNimcatMove() {
  playNimcatsTurn(() => store.state.judged?.position ?? {});
}

/** @param {() => Position} getPosition Gives the position that nimcat moves in, or throws an `InputError`. */
function playNimcatsTurn(getPosition) {
  const { name, isMoving } = store.state;
  if (isMoving) return;
  keepFocusOnButtons();
  store.update(withFields, { isMoving: true });

  async function request() {
    const from = getPosition();
    return { from, verdict: await judgePosition(name, from) };
  }
  moveRequest.run(
    request,
    ({ from, verdict }) => store.update(withNimcatsMove, from, verdict),
    (error) => store.update(withFields, { isMoving: false, moveError: positionErrorInWords(error) }),
  );
}

/** @param {string | undefined} rule */
function askForValues(rule) {
  valuesRequest.cancel();
  if (!rule) return;

  const query = new URLSearchParams({ rule, count: String(MAX_PLOTTED_HEAPS) });
  /** @returns {Promise<Schemas["HeapValues"]>} */
  const request = () => get(`/nim/values?${query}`);
  valuesRequest.run(
    request,
    (reply) => store.update(withFields, { ruleValues: { rule, reply } }),
    (error) => store.update(withFields, { ruleValues: { rule, failure: positionErrorInWords(error) } }),
  );
}

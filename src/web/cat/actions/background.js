// What the tab does by itself: it keeps the time, follows the open game, and asks the coach and for par.

import { get, post } from "../../api.js";
import { connection } from "../../connection.js";
import { LatestRequest } from "../../latest.js";
import { noAnswerMessage } from "../../problem.js";
import { coachRequests, questionKey } from "../model/coach.js";
import { positionKey, rematchTicket } from "../model/game.js";
import { addressOf } from "../model/links.js";
import { awaitsPar } from "../model/score.js";
import { withAdvice, withGameGone, withMessage, withPar, withSession, withTime } from "../model/state.js";
import { findTicket } from "../model/tickets.js";
import { errorInWords } from "../model/words.js";
import { store } from "../store.js";
import { showAddress } from "./arrival.js";
import { openRematch } from "./friends.js";
import { followSession } from "./live.js";

/** @import { Schemas } from "../../api.js" */

/** Short enough for a game's clock to show every second. */
const TICK_MS = 250;

const coachRequest = new LatestRequest();
const parRequest = new LatestRequest();

/** @type {ReturnType<typeof followSession> | undefined} */
let stream;

export function runInBackground() {
  const tick = () => store.update(withTime, Date.now(), performance.now());
  tick();
  setInterval(tick, TICK_MS);

  store.watch(({ game }) => (game && !game.isGone ? game.session.id : undefined), follow);
  store.watch(({ game }) => game?.unconfirmed, findOutAboutChange);
  store.watch(({ game }) => game?.session.rematch.id, followToRematch);
  store.watch(({ game, saved }) => game && questionKey(game, saved.displays), askCoach);
  store.watch(({ game }) => (game && awaitsPar(game) ? positionKey(game.session) : undefined), askForPar);
  store.watch(addressOf, showAddress);

  // The message that a request got no answer is out of date once the server is back.
  connection.addEventListener("back", () => {
    if (store.state.message === noAnswerMessage()) store.update(withMessage, "");
  });
}

/** @param {string | undefined} id */
function follow(id) {
  stream?.stop();
  stream = undefined;
  if (!id) return;

  stream = followSession(id, {
    shownEtag: () => store.state.game?.session.etag,
    onSession: (session, isAuthoritative) => {
      store.update(withSession, session, isAuthoritative, performance.now());
    },
    onGone: () => store.update(withGameGone, id),
    onRefused: (error) => store.update(withMessage, errorInWords(error)),
  });
}

/**
 * The first state of a new connection shows whether a change that got no answer was made.
 * @param {string | undefined} unconfirmedChange
 */
function findOutAboutChange(unconfirmedChange) {
  if (unconfirmedChange) stream?.reconnect();
}

/** Moves on to a rematch once it is agreed, unless this browser has been there and has come back. */
function followToRematch() {
  const { game, saved } = store.state;
  const ticket = game && rematchTicket(game);
  if (ticket && !findTicket(saved.games, ticket.id)) openRematch();
}

/** @param {string | undefined} question */
function askCoach(question) {
  const { game, saved } = store.state;
  coachRequest.cancel();
  if (!game || !question) return;

  const { position, fields, enclosure } = coachRequests(game, saved.displays);
  /** @returns {Promise<[Schemas["Analysis"], Schemas["Enclosure"] | undefined]>} */
  const request = () =>
    Promise.all([
      post(`/cat/analysis?fields=${fields}`, position),
      enclosure && post("/cat/enclosure", enclosure),
    ]);
  coachRequest.run(
    request,
    ([analysis, enclosure]) => store.update(withAdvice, { question, analysis, enclosure }),
    (error) => store.update(withAdvice, { question, failure: errorInWords(error) }),
  );
}

function askForPar() {
  const { game } = store.state;
  parRequest.cancel();
  if (!game || !awaitsPar(game)) return;

  /** @returns {Promise<Schemas["Par"]>} */
  const request = () => get(`/cat/sessions/${game.session.id}/par?from=start`);
  parRequest.run(
    request,
    (par) => store.update(withPar, par),
    // The result then simply leaves par out.
    () => store.update(withPar, null),
  );
}

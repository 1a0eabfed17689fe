// The Nim tab. It has one position, which the fields, the verdict, the stones and the address all show.
//
// Typing changes that position, and so does each move.

import {
  byId,
  isRepeatedClick,
  onClick,
  onSingleClick,
  setEnabled,
  setNotice,
  setOptions,
  setText,
} from "../dom.js";
import { sentences, t } from "../language.js";
import { LatestRequest } from "../latest.js";
import { load, save } from "../storage.js";
import { Editor, exampleTexts, mapFields, positionOf, textsOf } from "./views/editor.js";
import { positionErrorInWords } from "./model/errors.js";
import { GAMES } from "./model/games.js";
import { showJudgeCard } from "./actions/judge.js";
import { judgePosition, moveInWords, outcomeInWords, verdictParts } from "./views/verdict.js";

/** @import { Texts } from "./views/editor.js" */
/** @import { Chooser, Position } from "./model/games.js" */
/** @import { Move, Verdict } from "./views/verdict.js" */
/**
 * A position, and how it came about.
 * @typedef {object} Snapshot
 * @property {Texts} texts
 * @property {{ move: Move | null, from: Position }} [reply] nimcat's turn that led here. `move` is `null` if
 *   nimcat had no move left. A position that was typed has no reply.
 */
/**
 * What the browser stores for each game. `earlier` is the history for Undo, with the latest snapshot last.
 * @typedef {Snapshot & { earlier: Snapshot[] }} State
 */

const MAX_UNDOS = 200;

const gameSelect = byId("game", HTMLSelectElement);
const verdictRequests = new LatestRequest(byId("verdict"), showPositionError);
const turnRequests = new LatestRequest(byId("play"), showMoveError);

/** The open game's name in the API. */
let gameName = "";

/** @type {State} */
let state = { texts: {}, earlier: [] };

/** @type {Editor | undefined} */
let editor;

/**
 * The position that `state.texts` describes, if they can be read.
 * @type {Position | undefined}
 */
let position;

/**
 * The controls for the player's move. They are set once the verdict has said that a move is left.
 * @type {Chooser | undefined}
 */
let chooser;

/** Opens the game and the position that the address names, or else those of the last visit. */
export function openNim() {
  const [, linkedName, query] = location.hash.match(/^#nim\/(\w+)(?:\?(.*))?/) ?? [];
  const candidates = [linkedName, load("nim", "")];
  const name = candidates.find((candidate) => Object.hasOwn(GAMES, candidate)) ?? "classic";
  openGame(name, query);
}

/**
 * @param {string} name
 * @param {string} [query] A link's query, which gives the text of each field.
 */
function openGame(name, query) {
  if (name !== gameName) switchGame(name);
  setState(query ? stateFromLink(query) : state);
}

/** @param {string} name */
function switchGame(name) {
  const game = GAMES[name];
  gameName = name;
  gameSelect.value = name;
  state = load(`nim.${name}`, { texts: exampleTexts(game), earlier: [] });
  editor = new Editor(game, onEdit);
  setText("rules", game.rules);
  showJudgeCard(name);
  save("nim", name);
}

/**
 * The state after following a link. Undo can bring back the position that the link replaces, unless that was
 * only the game's example.
 * @param {string} query
 * @returns {State}
 */
function stateFromLink(query) {
  const game = GAMES[gameName];
  const parameters = new URLSearchParams(query);
  const texts = mapFields(game, (_, name) => parameters.get(name) ?? "");

  const isSamePosition = Object.keys(texts).every((name) => texts[name] === state.texts[name]);
  if (isSamePosition) return state;

  const showsExample = JSON.stringify(state.texts) === JSON.stringify(exampleTexts(game));
  return { texts, earlier: showsExample ? state.earlier : historyWithPresent() };
}

/**
 * The history for Undo, with the present position added to it.
 * @returns {Snapshot[]}
 */
function historyWithPresent() {
  return [...state.earlier, { texts: state.texts, reply: state.reply }];
}

/**
 * @param {string} editedName The name of the field that was edited.
 * @param {string} text
 */
function onEdit(editedName, text) {
  const texts = { ...state.texts };
  let { earlier } = state;

  if (state.reply) {
    // The player is typing over a game in progress. Undo can bring that game back.
    earlier = historyWithPresent();
    for (const [name, field] of Object.entries(GAMES[gameName].fields)) {
      if (field.isSetByMoves) texts[name] = "";
    }
  }

  texts[editedName] = text;
  setState({ texts, earlier });
}

function undo() {
  const previous = state.earlier[state.earlier.length - 1];
  setState({ ...previous, earlier: state.earlier.slice(0, -1) });
}

/**
 * Stores and shows a new position, and asks for its verdict.
 * @param {State} newState
 */
function setState(newState) {
  state = { ...newState, earlier: newState.earlier.slice(-MAX_UNDOS) };
  save(`nim.${gameName}`, state);
  if (editor) editor.show(state.texts);

  clearVerdict();
  requestVerdict();

  if (location.hash.startsWith("#nim")) {
    history.replaceState(null, "", `#nim/${gameName}?${new URLSearchParams(state.texts)}`);
  }
}

/** Removes all that was said about the last position. Its stones stay in view, but cannot be used. */
function clearVerdict() {
  position = undefined;
  chooser = undefined;
  turnRequests.cancel();
  for (const id of ["outcome", "play-status", "verdict"]) setText(id, "");
  for (const id of ["nim-error", "play-error"]) setNotice(id, "");
  byId("pieces").inert = true;
  updateButtons();
}

function requestVerdict() {
  // The texts are read inside the request, so that an `InputError` is shown like an error from the server.
  async function request() {
    const judged = positionOf(GAMES[gameName], state.texts);
    position = judged;
    return { judged, verdict: await judgePosition(gameName, judged) };
  }
  verdictRequests.run(request, ({ judged, verdict }) => showVerdict(verdict, judged));
}

/**
 * @param {Verdict} verdict
 * @param {Position} judged
 */
function showVerdict(verdict, judged) {
  const controls = GAMES[gameName].chooser(judged);
  chooser = verdict.terminal ? undefined : controls;

  setText("outcome", outcomeInWords(verdict));
  setText("play-status", playStatus(verdict));
  byId("verdict").replaceChildren(...verdictParts(verdict, judged));
  byId("pieces").replaceChildren(...controls.parts);
  byId("pieces").inert = verdict.terminal;
  updateButtons();
}

/** @param {unknown} error */
function showPositionError(error) {
  setNotice("nim-error", positionErrorInWords(error, position));
  byId("pieces").replaceChildren();
}

/** @param {unknown} error */
function showMoveError(error) {
  setNotice("play-error", positionErrorInWords(error));
}

/**
 * How the game against nimcat stands.
 * @param {Verdict} verdict
 */
function playStatus({ terminal, winner }) {
  const { reply } = state;
  const lastMove = reply?.move ? t("nimcat's move: {}.", moveInWords(reply.move, reply.from)) : "";
  if (!terminal) return sentences(lastMove, t("Mark your move below, and then play it."));
  if (!reply) return t("No move is left.");

  // The verdict calls the side to move "first". That is the player, unless nimcat had no move left to make.
  const playersSide = reply.move ? "first" : "second";
  return sentences(lastMove, winner === playersSide ? t("You win!") : t("nimcat wins."));
}

function updateButtons() {
  setEnabled("play-move", chooser?.positionAfterMove !== undefined);
  setEnabled("play-pass", chooser !== undefined);
  setEnabled("play-undo", state.earlier.length > 0);
}

/**
 * Lets nimcat make its move.
 * @param {() => Position} getPosition Gives the position that nimcat moves in, or throws an `InputError`.
 */
function playNimcatsTurn(getPosition) {
  if (turnRequests.isBusy) return;

  // The stones and their fields are about to be replaced, so the focus moves to a button that stays.
  const buttonId = document.activeElement?.id === "play-pass" ? "play-pass" : "play-move";
  byId(buttonId).focus({ preventScroll: true });

  async function request() {
    const from = getPosition();
    return { from, verdict: await judgePosition(gameName, from) };
  }
  turnRequests.run(request, ({ from, verdict }) => {
    setState({
      texts: textsOf(GAMES[gameName], verdict.after ?? from),
      earlier: historyWithPresent(),
      reply: { move: verdict.best_move, from },
    });
  });
}

const titles = Object.entries(GAMES).map(([name, game]) => [name, game.title]);
setOptions(gameSelect, Object.fromEntries(titles));
gameSelect.addEventListener("change", () => {
  byId("pieces").replaceChildren();
  openGame(gameSelect.value);
});

byId("play").addEventListener("submit", (event) => {
  event.preventDefault();
  if (chooser?.positionAfterMove) playNimcatsTurn(chooser.positionAfterMove);
});
byId("play-move").addEventListener("click", (event) => {
  // A double click must submit the form only once.
  if (isRepeatedClick(event)) event.preventDefault();
});
onSingleClick("play-pass", () => playNimcatsTurn(() => position ?? {}));
onClick("play-undo", undo);

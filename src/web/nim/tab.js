// The Nim tab. There is one position, which the fields, the verdict, the stones and the address all show. Typing
// changes it, and so does each move.

import { byId, setEnabled, setNotice, setOptions, onClick, onSingleClick, setText } from "../dom.js";
import { sentences, t } from "../language.js";
import { LatestRequest } from "../latest.js";
import { load, save } from "../storage.js";
import { Editor, exampleTexts, positionOf, textsOf } from "./editor.js";
import { GAMES } from "./games.js";
import { showJudgeCard } from "./judge.js";
import { positionErrorInWords } from "./errors.js";
import { moveInWords, judgePosition, outcomeInWords, verdictParts } from "./verdict.js";

/** @import { Texts } from "./editor.js" */
/** @import { Chooser, Position } from "./games.js" */
/** @import { Move, Verdict } from "./verdict.js" */
/**
 * @typedef {object} Point
 * @property {Texts} texts
 * @property {{ move: Move | null, from: Position }} [reply] nimcat's turn that led here, unless it was typed
 */
/** @typedef {Point & { earlier: Point[] }} State `earlier` is what Undo goes back to, the latest last. */

const MAX_UNDOS = 200;

const select = byId("game", HTMLSelectElement);
const verdicts = new LatestRequest(byId("verdict"), (error) => refuse(error));
const turns = new LatestRequest(byId("play"), (error) =>
  setNotice("play-error", positionErrorInWords(error)),
);
let name = "";
/** @type {State} */
let state = { texts: {}, earlier: [] };
/** @type {Editor | undefined} */
let editor;
/** @type {Position | undefined} */
let position;
/** Once the position is known to have a move. @type {Chooser | undefined} */
let chooser;

/** Opens the game and the position that the address names, or else the last ones. */
export function openNim() {
  const [, linked, query] = location.hash.match(/^#nim\/(\w+)(?:\?(.*))?/) ?? [];
  choose([linked, load("nim", "")].find((known) => Object.hasOwn(GAMES, known)) ?? "classic", query);
}

/** @param {string} game @param {string} [query] */
function choose(game, query) {
  if (game !== name) {
    [name, select.value] = [game, game];
    state = load(`nim.${name}`, { texts: exampleTexts(GAMES[name]), earlier: [] });
    editor = new Editor(GAMES[name], edit);
    setText("rules", GAMES[name].rules);
    showJudgeCard(name);
    save("nim", name);
  }
  const given = new URLSearchParams(query);
  const texts = Object.fromEntries(
    Object.keys(GAMES[name].fields).map((field) => [field, given.get(field) ?? ""]),
  );
  const isNew = query && Object.keys(texts).some((field) => texts[field] !== state.texts[field]);
  const isUntouched = JSON.stringify(state.texts) === JSON.stringify(exampleTexts(GAMES[name]));
  show(isNew ? { texts, earlier: isUntouched ? state.earlier : withPresent() } : state);
}

/** What Undo goes back to, if the present position is to be kept. @returns {Point[]} */
const withPresent = () => [...state.earlier, { texts: state.texts, reply: state.reply }];

/** @param {string} field @param {string} text */
function edit(field, text) {
  const stale = Object.entries(GAMES[name].fields).filter(
    ([, { followsMoves }]) => followsMoves && state.reply,
  );
  const texts = { ...state.texts, ...Object.fromEntries(stale.map(([other]) => [other, ""])), [field]: text };
  // A game in progress is never lost by typing over it.
  show({ texts, earlier: state.reply ? withPresent() : state.earlier });
}

/** Makes `next` the position, and drops all that was said of the last one. @param {State} next */
function show(next) {
  state = { ...next, earlier: next.earlier.slice(-MAX_UNDOS) };
  save(`nim.${name}`, state);
  editor?.show(state.texts);
  [position, chooser] = [undefined, undefined];
  turns.cancel();
  ["outcome", "play-status", "verdict"].forEach((id) => setText(id, ""));
  ["nim-error", "play-error"].forEach((id) => setNotice(id));
  enableButtons();
  const ask = async () => {
    const read = positionOf(GAMES[name], state.texts);
    position = read;
    return { read, verdict: await judgePosition(name, read) };
  };
  byId("pieces").inert = true;
  verdicts.run(ask, ({ read, verdict }) => showVerdict(verdict, read));
  if (location.hash.startsWith("#nim"))
    history.replaceState(null, "", `#nim/${name}?${new URLSearchParams(state.texts)}`);
}

/** @param {Verdict} verdict @param {Position} read */
function showVerdict(verdict, read) {
  const pieces = GAMES[name].chooser(read);
  chooser = verdict.terminal ? undefined : pieces;
  setText("outcome", outcomeInWords(verdict));
  setText("play-status", standing(verdict));
  byId("verdict").replaceChildren(...verdictParts(verdict, read));
  byId("pieces").replaceChildren(...pieces.parts);
  byId("pieces").inert = verdict.terminal;
  enableButtons();
}

/** @param {unknown} error */
function refuse(error) {
  setNotice("nim-error", positionErrorInWords(error, position));
  byId("pieces").replaceChildren();
}

/** @param {Verdict} verdict @returns {string} */
function standing({ terminal, winner }) {
  const { reply } = state;
  const said = reply?.move && t("nimcat's move: {}.", moveInWords(reply.move, reply.from));
  if (!terminal) return sentences(said, t("Mark your move below, and then play it."));
  // If nimcat had no move left, it is the player to move.
  const hasWon = (winner === "first") === !!said;
  return reply ? sentences(said, hasWon ? t("You win!") : t("nimcat wins.")) : t("No move is left.");
}

function enableButtons() {
  setEnabled("play-move", !!chooser?.chosen);
  setEnabled("play-pass", !!chooser);
  setEnabled("play-undo", state.earlier.length > 0);
}

/** Has nimcat move in the position that `from` gives. @param {() => Position} from */
function takeTurn(from) {
  if (turns.isBusy) return;
  byId(document.activeElement?.id === "play-pass" ? "play-pass" : "play-move").focus({ preventScroll: true });
  const ask = async () => {
    const start = from();
    return { start, verdict: await judgePosition(name, start) };
  };
  turns.run(ask, ({ start, verdict: { best_move, after } }) =>
    show({
      texts: textsOf(GAMES[name], after ?? start),
      earlier: withPresent(),
      reply: { move: best_move, from: start },
    }),
  );
}

setOptions(select, Object.fromEntries(Object.entries(GAMES).map(([game, { title }]) => [game, title])));
select.addEventListener("change", () => {
  byId("pieces").replaceChildren();
  choose(select.value);
});
byId("play").addEventListener("submit", (event) => {
  event.preventDefault();
  if (chooser?.chosen) takeTurn(chooser.chosen);
});
byId("play-move").addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
onSingleClick("play-pass", () => takeTurn(() => position ?? {}));
onClick("play-undo", () =>
  show({ ...state.earlier[state.earlier.length - 1], earlier: state.earlier.slice(0, -1) }),
);

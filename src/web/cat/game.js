// The cat tab: one session, and everything that the player can do with it.

import { Problem, change, get, post } from "../api.js";
import { byId, enable, notify, onClick, write } from "../dom.js";
import { Board } from "./board.js";
import { Coach } from "./coach.js";
import { boardLink, lastSession, linkedBoard, linkedSession, remember, sessionLink } from "./links.js";
import { follow } from "./live.js";
import { Review } from "./review.js";
import { chosenOptions, showOptions } from "./setup.js";
import { place, standing } from "./words.js";

/** @import { Schemas } from "../api.js" */
/** @import { Ticket } from "./links.js" */
/** @typedef {Schemas["Session"]} Session */
/**
 * @typedef {object} Game
 * @property {Session} session
 * @property {Ticket["seat"]} seat
 * @property {() => void} stopFollowing
 * @property {boolean} [gone] the server no longer has the session
 * @property {Schemas["Hint"]} [hint]
 * @property {Schemas["Cell"]} [pendingWall] drawn at once, before the server confirms it
 */

/** @type {Game | null} */
let game = null;
/** The player's actions run one at a time, in order. */
let queue = Promise.resolve();
let waiting = 0;

const board = new Board(byId("board", SVGSVGElement), (cell) => withGame((game) => play(game, cell)));
const coach = new Coach(draw, report);
const review = new Review(draw);

function draw() {
  byId("board", SVGSVGElement).parentElement?.setAttribute("aria-busy", String(waiting > 0));
  const ready = game !== null && !game.gone && waiting === 0;
  const [playing, seat] = [game?.session.status === "playing", game?.seat ?? game?.session.play_as];
  const myTurn = ready && playing && (seat === "both" || seat === game?.session.to_move);
  const canUndo = ready && !!game?.session.moves.some((move) => [move.side, "both"].includes(game?.session.play_as ?? ""));
  Object.entries({ hint: myTurn, undo: canUndo, restart: canUndo, "start-review": ready, "share-board": ready, "share-live": ready })
    .forEach(([id, enabled]) => enable(id, enabled));
  byId("hint").hidden = game !== null && !playing;
  byId("start-review").hidden = game === null || playing;
  byId("again").hidden = game === null ? waiting > 0 : playing && !game.gone;
  if (!game || !seat) return write("status", waiting > 0 ? "Dealing a board…" : "No game yet");

  const { session, hint, pendingWall } = game;
  const [headline, advice] = game.gone ? ["This game has expired", "The server no longer has it. Start a new one."] : standing(session, seat);
  const hinted = hint?.move && `Try the star, at ${place(hint.move)}.${hint.winner === session.to_move ? "" : " No move is sure to win."}`;
  const { scene, lines } = review.view() ?? {
    lines: [headline, hinted || advice],
    scene: {
      ...session,
      ...coach.marks,
      walls: pendingWall ? [...session.walls, pendingWall] : session.walls,
      last: pendingWall ?? session.moves.findLast((move) => move.side === "catcher"),
      playable: !myTurn ? [] : session.to_move === "cat" ? session.cat_steps : "open",
      best: hint?.move,
    },
  };
  write("status", lines[0]);
  write("advice", lines[1]);
  board.show(scene);
}

/** @param {unknown} error */
function report(error) {
  if (game && error instanceof Problem && error.code === "session_not_found") lose(game);
  else notify("cat-error", error);
}

/** @param {Game} lost */
function lose(lost) {
  lost.gone = true;
  lost.stopFollowing();
  draw();
}

/** Runs an action, and shows its wait and its error. @param {() => Promise<unknown>} action */
function act(action) {
  waiting++;
  notify("cat-error");
  draw();
  queue = queue.then(action).catch(report).then(() => {
    waiting--;
    draw();
  });
}

/** @param {(game: Game) => Promise<unknown>} action */
function withGame(action) {
  act(async () => game && action(game));
}

/** Takes in a state from a reply or an event, unless a later one came first. @param {Session} session */
function advance(session) {
  if (game?.session.id !== session.id || session.version <= game.session.version) return;
  Object.assign(game, { session, hint: undefined, pendingWall: undefined });
  review.close();
  coach.update(session);
  draw();
}

/** @param {Session} session @param {Ticket["seat"]} seat */
function enter(session, seat = null) {
  game?.stopFollowing();
  /** @type {Game} */
  const entered = { session, seat: session.play_as === "both" ? seat : null, stopFollowing: follow(session.id, advance, () => lose(entered)) };
  game = entered;
  remember({ id: session.id, seat: entered.seat });
  showOptions(session);
  review.close();
  coach.update(session);
  byId("link-row").hidden = true;
}

/** @param {object} body */
async function create(body = chosenOptions()) {
  enter(await post("/cat/sessions", body));
}

/** @param {Game} game @param {"walls" | "steps" | "undo" | "restart"} action @param {object} [body] */
async function update(game, action, body) {
  const { version } = game.session;
  try {
    /** @type {Schemas["Turn"] | Session} */
    const reply = await change(game.session, action, body);
    advance("session" in reply ? reply.session : reply);
  } catch (error) {
    if (!(error instanceof Problem) || error.code !== "version_mismatch") throw error;
    /** @type {Session} */
    const now = await get(`/cat/sessions/${game.session.id}`);
    // A store that crashed may have lost moves.
    const lost = now.version < version;
    if (lost) enter(now, game.seat);
    else advance(now);
    throw new Problem(error.code, `${lost ? "The server lost the last moves" : "Someone else moved first"}. This is the board now.`);
  } finally {
    game.pendingWall = undefined;
  }
}

/** @param {Game} game @param {Schemas["Cell"]} cell */
function play(game, cell) {
  const isWall = game.session.to_move === "catcher";
  game.pendingWall = isWall ? cell : undefined;
  draw();
  return update(game, isWall ? "walls" : "steps", cell);
}

/** @param {string} link @param {string} note */
async function offerLink(link, note) {
  const input = byId("link", HTMLInputElement);
  write("link-note", note);
  byId("link-row").hidden = false;
  input.value = link;
  input.select();
  // Browsers allow copying only on secure pages. Elsewhere the selected link has to do.
  navigator.clipboard?.writeText(link).then(() => write("link-note", `Copied. ${note}`), () => {});
}

/** @param {Game} game @returns {Promise<Schemas["GameRecord"]>} */
const recordOf = (game) => get(`/cat/sessions/${game.session.id}/record`);

/** Hands the other side of this game to whoever opens the link. @param {Game} game */
async function invite(game) {
  const seat = game.seat ?? (game.session.play_as === "cat" ? "cat" : "catcher");
  const shared = game.session.play_as === "both";
  /** @type {Session} */
  const session = shared ? game.session : await post("/cat/sessions", { ...(await recordOf(game)), play_as: "both", opponent: null });
  const other = seat === "cat" ? "catcher" : "cat";
  enter(session, seat);
  await offerLink(sessionLink({ id: session.id, seat: other }), `Whoever opens this plays the ${other}, live.`);
}

/** Opens the game that the address names, or else the last one played, or else a new one. */
export function openCat() {
  const [linked, body] = [linkedSession(), linkedBoard()];
  act(async () => {
    if (body) return create(body);
    const ticket = linked ?? (game ? { id: game.session.id, seat: game.seat } : lastSession());
    if (!ticket) return create();
    if (ticket.id === game?.session.id && ticket.seat === game.seat) return remember(ticket);
    try {
      enter(await get(`/cat/sessions/${ticket.id}`), ticket.seat);
    } catch (error) {
      if (!(error instanceof Problem) || error.code !== "session_not_found") throw error;
      await create();
      if (linked) notify("cat-error", "That game has expired, so here is a new one.");
    }
  });
}

byId("setup").addEventListener("submit", (event) => {
  event.preventDefault();
  byId("status").scrollIntoView({ block: "nearest" });
  act(() => create());
});
onClick("again", () => act(() => create()));
onClick("undo", () => withGame((game) => update(game, "undo")));
onClick("restart", () => withGame((game) => update(game, "restart")));
onClick("share-live", () => withGame(invite));
onClick("share-board", () => withGame(async (game) => offerLink(boardLink(await recordOf(game)), "This starts a new game on the same board.")));
onClick("hint", () =>
  withGame(async (game) => {
    /** @type {Schemas["SessionHint"]} */
    const hint = await get(`/cat/sessions/${game.session.id}/hint`);
    // While a ring that holds is on show, the hint keeps to that plan.
    const onPlan = coach.plannedWall(hint.version);
    if (hint.version === game.session.version) game.hint = { ...hint, move: onPlan ?? hint.move };
  }),
);
onClick("start-review", () =>
  withGame(async (game) => {
    const record = await recordOf(game);
    review.open(record, await post("/cat/review", record));
  }),
);

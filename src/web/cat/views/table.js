// The table is the tab's main card: the board, the status above it and the buttons below it.
//
// It knows which game is open, runs the player's actions one at a time, and draws the result.

import { connection } from "../../connection.js";
import { byId, setEnabled, setNotice, setText, showDialog } from "../../dom.js";
import { sentences, t } from "../../language.js";
import { Board } from "./board.js";
import { Coach } from "../model/coach.js";
import { saveDailyResult, showDaily } from "../model/daily.js";
import { Game } from "../model/game.js";
import { watchLink } from "../model/links.js";
import { Result } from "../model/score.js";
import { asSolo, createSolo } from "../actions/sessions.js";
import { showOptions } from "../model/setup.js";
import { addToPrevious, currentTicket, previousTickets, setCurrentTicket } from "../model/tickets.js";
import { Viewer } from "../model/viewer.js";
import { errorInWords, friendNews, headline, instruction, noAnswerMessage, winRuleInWords } from "../model/words.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Scene } from "./board.js" */
/** @import { SessionWithTicket } from "../actions/sessions.js" */
/** @import { Branch } from "../model/viewer.js" */

export class Table {
  /** @type {Game | undefined} */
  game;

  /** Why the player's last action failed. The next action or move clears it. */
  message = "";

  /** Whether the game is waiting for the server to come back. No other game may be started meanwhile. */
  isLoading = false;

  board = new Board(byId("board", SVGSVGElement), (cell) => this.#onCellChosen(cell));
  coach = new Coach(() => this.draw());
  result = new Result(() => this.#onGameChange(false));
  viewer = new Viewer(
    () => this.draw(),
    (branch) => this.runAction(() => this.#startBranch(branch)),
  );

  /** Resolves when every action that has been queued is done. */
  #queue = Promise.resolve();

  #queuedActionCount = 0;

  constructor() {
    // The message that a request got no answer is out of date once the server is back.
    connection.addEventListener("back", () => {
      if (this.message !== noAnswerMessage()) return;
      this.message = "";
      this.draw();
    });
  }

  /**
   * Runs one of the player's actions after those before it. The table shows as busy meanwhile, and says why
   * if the action fails.
   * @param {() => Promise<unknown>} action
   */
  runAction(action) {
    this.#queuedActionCount++;
    this.message = "";
    this.draw();

    this.#queue = this.#queue
      .then(action)
      .catch((error) => {
        this.message = errorInWords(error);
      })
      // `errorInWords` rethrows an error that is a bug in the page. It is logged, and the queue goes on.
      .catch(reportError)
      .then(() => {
        this.#queuedActionCount--;
        this.draw();
      });
  }

  /**
   * Whether another game may replace the open one. The player is asked first if a friend is still playing.
   * @returns {Promise<boolean>}
   */
  async mayLeave() {
    const { game } = this;
    const isFriendPlaying = game?.isWithFriend && game.isPlaying && game.friendSays !== "left";
    if (!isFriendPlaying) return true;

    const answer = await showDialog("leave-dialog");
    return answer === "leave";
  }

  /**
   * @param {SessionWithTicket} next
   * @param {"first" | "last"} place Where the game that was open goes in the list of previous games.
   */
  openGame({ ticket, session }, place = "first") {
    const isAlreadyOpen =
      this.game?.session.id === session.id &&
      this.game.ticket.key === ticket.key &&
      this.game.ticket.seat === ticket.seat;

    if (!isAlreadyOpen) {
      this.#leaveGame(place);
      const game = new Game(ticket, session, (hasMoved) => {
        if (this.game === game) this.#onGameChange(hasMoved);
      });
      this.game = game;
      showOptions(session, game.seat);
      this.#onGameChange(true);
    }
    setCurrentTicket(ticket);
    this.showAddress();
  }

  /**
   * Like `openGame`, but also scrolls the board into view and moves the keyboard's focus to the cat.
   * @param {SessionWithTicket} next
   * @param {"first" | "last"} [place]
   */
  openAndFocus(next, place) {
    this.openGame(next, place);
    byId("table").scrollIntoView({ block: "nearest" });
    this.board.focus(next.session.cat);
  }

  /**
   * Closes the open game, and adds it to the previous games unless it is a solo game with no move played.
   * @param {"first" | "last"} place
   */
  #leaveGame(place) {
    const { game } = this;
    if (game) {
      if (game.hasOwnMoves || game.isWithFriend) addToPrevious(game.ticket, place);
      game.close();
    } else {
      // The page has only just loaded, so the game that is being left is that of the last visit.
      const lastTicket = currentTicket();
      if (lastTicket) addToPrevious(lastTicket, place);
    }
  }

  /**
   * Sets the address bar to something that is safe to pass on. A game with a friend, or one that is being
   * watched, gets its watch link. The address never holds a key, or the id of a solo game.
   */
  showAddress() {
    if (!this.game || location.hash.startsWith("#nim")) return;
    const { session, ticket } = this.game;
    const isShared = session.keyed && (ticket.seat || !ticket.key);
    history.replaceState(null, "", isShared ? watchLink(session.id) : "#cat");
  }

  /** @param {boolean} hasMoved Whether the session itself has changed. */
  #onGameChange(hasMoved) {
    if (!this.game) return;
    if (hasMoved) {
      this.message = "";
      this.coach.update(this.game);
      this.result.update(this.game);
      this.viewer.close();
    }
    saveDailyResult(this.game, this.result.par);
    this.draw();
  }

  /** @param {Schemas["Cell"]} cell */
  #onCellChosen(cell) {
    const { game } = this;
    const { choose, branch } = this.viewer.slide ?? {};
    if (choose) {
      this.viewer.show(choose(cell));
    } else if (branch) {
      // The only playable cell in a review is the star, and choosing it plays it in a new game.
      this.runAction(async () => {
        const canPlayStar = await this.#startBranch(branch);
        if (canPlayStar && this.game) await this.game.play(cell);
      });
    } else if (game) {
      this.runAction(() => game.play(cell));
    }
  }

  /**
   * Starts a new game from a point in the review.
   * @param {Branch} branch
   * @returns {Promise<boolean>} Whether the branch has a star, which the player can now play.
   */
  async #startBranch({ record, star }) {
    if (!this.game) return false;

    // Going back counts as an undo, and being shown the star counts as a hint.
    const { hints = 0, undos = 0, coached } = this.game.ticket;
    const helpUsed = { hints: star ? hints + 1 : hints, undos: undos + 1, coached };
    const created = await createSolo(asSolo(record, this.game.seat), helpUsed);
    this.openAndFocus(created);

    // If it was the server's turn, the server has moved at once, and the star no longer applies.
    const { to_move, moves } = created.session;
    if (!star || !to_move || moves.length !== record.moves.length) return false;
    this.game.hint = { move: star, winner: to_move, proved: true };
    return true;
  }

  draw() {
    const { game } = this;
    const isIdle = this.#queuedActionCount === 0 && !this.isLoading;
    byId("table").ariaBusy = String(!isIdle);
    setNotice("cat-error", this.message || game?.warning);
    this.#updateButtons(isIdle);
    showDaily();
    setText("goal", winRuleInWords(game?.session.win_rule ?? "trapped"));

    if (!game) {
      setText("status", isIdle ? t("No game yet") : t("Getting the game…"));
      return;
    }

    // While the viewer is open, its slide takes the place of the game.
    const { slide } = this.viewer;
    const [status, advice] = slide ? slide.lines : [headline(game), this.#advice(game)];
    setText("status", status);
    setText("advice", advice);
    this.board.show(slide ? slide.scene : this.#scene(game, isIdle));
  }

  /**
   * The text under the headline.
   * @param {Game} game
   */
  #advice(game) {
    const news = friendNews(game);
    if (game.isGone) return sentences(news, t("The server no longer has it. Start a new one."));
    return sentences(news, game.isPlaying ? instruction(game) : this.result.inWords(game));
  }

  /**
   * @param {Game} game
   * @param {boolean} isIdle
   * @returns {Scene}
   */
  #scene(game, isIdle) {
    const { session, pendingWall } = game;
    /** @type {Scene} */
    const scene = { ...session, ...this.coach.marks };

    if (isIdle && game.isMyTurn) scene.playable = session.to_move === "cat" ? session.cat_steps : "open";

    if (pendingWall) {
      scene.walls = [...session.walls, pendingWall];
      scene.last = pendingWall;
      scene.best = null;
    } else {
      scene.last = session.moves.findLast((move) => move.side === "catcher");
      scene.best = game.hint?.move ?? this.coach.marks.best;
    }
    return scene;
  }

  /**
   * A button that cannot be used is disabled and not hidden, so that no other slides under the player's
   * finger during a game.
   * @param {boolean} isIdle
   */
  #updateButtons(isIdle) {
    const { game } = this;
    const allowsHelp = game?.allowsHelp;
    const isOver = allowsHelp && !game.isPlaying;
    // Any note but the friend's request for a rematch means that the next step is the friend's.
    const isWaitingForFriend = game?.note && game.friendSays !== "rematch";

    const isUsableById = {
      hint: allowsHelp && game.isMyTurn,
      undo: game?.canUndo,
      // The server gives no proof for a game that limits the catcher's walls.
      why: allowsHelp && !game.session.max_walls,
      review: isOver,
      par: isOver && this.result.par && this.result.par.walls.length > 0,
      restart: allowsHelp && game.hasOwnMoves,
      rematch: isOver && game.ticket.notes && !isWaitingForFriend,
      again: true,
      daily: true,
      previous: previousTickets().some(({ id }) => id !== game?.session.id),
      "share-live": allowsHelp && game.seat !== null,
      "share-watch": game?.session.keyed && !game.isGone,
      "share-board": allowsHelp,
    };
    for (const [id, isUsable] of Object.entries(isUsableById)) setEnabled(id, isIdle && Boolean(isUsable));

    // These two buttons share one place.
    const isWithFriend = game?.isWithFriend ?? false;
    byId("restart").hidden = isWithFriend;
    byId("rematch").hidden = !isWithFriend;
  }
}

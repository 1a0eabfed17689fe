// The board with its lines and buttons: which game is open, and how it is drawn.

import { connection } from "../connection.js";
import { showDialog, byId, setEnabled, setNotice, setText } from "../dom.js";
import { sentences, t } from "../language.js";
import { Board } from "./board.js";
import { Coach } from "./coach.js";
import { saveDailyResult, showDaily } from "./daily.js";
import { Game } from "./game.js";
import { watchLink } from "./links.js";
import { Result } from "./result.js";
import { asSolo, createSolo } from "./sessions.js";
import { showOptions } from "./setup.js";
import { currentTicket, setCurrentTicket, addToPrevious, previousTickets } from "./tickets.js";
import { Viewer } from "./viewer.js";
import { winRuleInWords, headline, friendNews, noAnswerMessage, instruction, errorInWords } from "./words.js";

/** @import { Schemas } from "../api.js" */
/** @import { SessionWithTicket } from "./sessions.js" */
/** @import { Branch } from "./viewer.js" */

export class Table {
  /** @type {Game | undefined} */
  game;
  /** Why the player's last action failed. It goes with the next change of any kind. */
  message = "";
  /** The game is on its way, and there is nothing to replace. */
  isLoading = false;
  board = new Board(byId("board", SVGSVGElement), (cell) => this.#choose(cell));
  coach = new Coach(() => this.draw());
  viewer = new Viewer(
    () => this.draw(),
    (branch) => this.runAction(() => this.#branch(branch)),
  );
  result = new Result(() => this.#onChange(false));
  #queue = Promise.resolve();
  #waiting = 0;

  constructor() {
    connection.addEventListener("back", () => {
      if (this.message !== noAnswerMessage()) return;
      this.message = "";
      this.draw();
    });
  }

  /** Runs the player's actions one at a time, and shows their wait and their failure. @param {() => Promise<unknown>} action */
  runAction(action) {
    this.#waiting++;
    this.message = "";
    this.draw();
    const attempt = this.#queue.then(action).catch((error) => (this.message = errorInWords(error)));
    this.#queue = attempt
      .then(() => {}, reportError)
      .then(() => {
        this.#waiting--;
        this.draw();
      });
  }

  /** Whether the open game may give way to another. Only a friend's is lost by that. @returns {Promise<boolean>} */
  async mayLeave() {
    const { game } = this;
    return (
      !game?.isWithFriend ||
      !game.isPlaying ||
      game.friendSays === "left" ||
      (await showDialog("leave-dialog")) === "leave"
    );
  }

  /**
   * Opens a game. The one before it stays within reach, unless nothing was played in it.
   * @param {SessionWithTicket} found @param {"first" | "last"} place where that one goes among the previous games
   */
  openGame({ ticket, session }, place = "first") {
    if (
      this.game?.session.id !== session.id ||
      this.game.ticket.key !== ticket.key ||
      this.game.ticket.seat !== ticket.seat
    ) {
      const left = this.game
        ? (this.game.hasOwnMoves || this.game.isWithFriend) && this.game.ticket
        : currentTicket();
      if (left) addToPrevious(left, place);
      this.game?.close();
      const game = new Game(ticket, session, (hasMoved) => this.game === game && this.#onChange(hasMoved));
      this.game = game;
      showOptions(session, game.seat);
      this.#onChange(true);
    }
    setCurrentTicket(ticket);
    this.showAddress();
  }

  /** Sets the address to one that hands over no key and no solo game. */
  showAddress() {
    if (!this.game || location.hash.startsWith("#nim")) return;
    const { session, ticket } = this.game;
    history.replaceState(
      null,
      "",
      session.keyed && (ticket.seat || !ticket.key) ? watchLink(session.id) : "#cat",
    );
  }

  /** As `enter`, and brings the board into view with the keyboard on it. @param {SessionWithTicket} found @param {"first" | "last"} [place] */
  openAndFocus(found, place) {
    this.openGame(found, place);
    byId("table").scrollIntoView({ block: "nearest" });
    this.board.focus(found.session.cat);
  }

  /** @param {boolean} hasMoved */
  #onChange(hasMoved) {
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
  #choose(cell) {
    const [{ slide }, { game }] = [this.viewer, this];
    if (slide?.choose) this.viewer.show(slide.choose(cell));
    else if (slide?.branch)
      this.runAction(async () => slide.branch && (await this.#branch(slide.branch)) && this.game?.play(cell));
    else if (game) this.runAction(() => game.play(cell));
  }

  /** Goes on from a point of the review, in a game of its own. @param {Branch} branch @returns {Promise<boolean>} */
  async #branch({ record, star }) {
    if (!this.game) return false;
    const {
      seat,
      ticket: { hints = 0, undos = 0, coached },
    } = this.game;
    const found = await createSolo(asSolo(record, seat), {
      hints: hints + (star ? 1 : 0),
      undos: undos + 1,
      coached,
    });
    this.openAndFocus(found);
    const { to_move, moves } = found.session;
    const isAtStar = !!star && !!to_move && moves.length === record.moves.length;
    if (isAtStar) this.game.hint = { move: star, winner: to_move, proved: true };
    return isAtStar;
  }

  draw() {
    const [{ game }, isIdle] = [this, this.#waiting === 0 && !this.isLoading];
    byId("table").ariaBusy = String(!isIdle);
    setNotice("cat-error", this.message || game?.warning);
    this.#enableButtons(isIdle);
    showDaily();
    setText("goal", winRuleInWords(game?.session.win_rule ?? "trapped"));
    if (!game) return setText("status", isIdle ? t("No game yet") : t("Getting the game…"));

    const { session, pendingWall } = game;
    const advice = game.isGone
      ? t("The server no longer has it. Start a new one.")
      : game.isPlaying
        ? instruction(game)
        : this.result.inWords(game);
    const { scene, lines } = this.viewer.slide ?? {
      lines: [
        game.friendSays === "left" && game.isPlaying ? t("Your friend has left") : headline(game),
        sentences(friendNews(game), advice),
      ],
      scene: {
        ...session,
        ...this.coach.marks,
        walls: pendingWall ? [...session.walls, pendingWall] : session.walls,
        last: pendingWall ?? session.moves.findLast((move) => move.side === "catcher"),
        playable: !isIdle || !game.isMyTurn ? [] : session.to_move === "cat" ? session.cat_steps : "open",
        best: pendingWall ? null : (game.hint?.move ?? this.coach.marks.best),
      },
    };
    setText("status", lines[0]);
    setText("advice", lines[1]);
    this.board.show(scene);
  }

  /** Buttons never come or go during a game, so that none slides under a finger. @param {boolean} isIdle */
  #enableButtons(isIdle) {
    const { game } = this;
    const [helps, isOver] = [!!game?.allowsHelp, !!game?.allowsHelp && !game.isPlaying];
    const awaitsFriend = !!game?.note && game.friendSays !== "rematch";
    const states = {
      hint: helps && game?.isMyTurn,
      undo: game?.canUndo,
      why: helps,
      review: isOver,
      par: isOver && !!this.result.par?.walls.length,
      restart: helps && game?.hasOwnMoves,
      rematch: isOver && !!game?.ticket.notes && !awaitsFriend,
      again: true,
      daily: true,
      previous: previousTickets().some(({ id }) => id !== game?.session.id),
      "share-live": helps && game?.seat,
      "share-watch": game?.session.keyed && !game.isGone,
      "share-board": helps,
    };
    Object.entries(states).forEach(([id, isEnabled]) => setEnabled(id, isIdle && !!isEnabled));
    byId("restart").hidden = !!game?.isWithFriend;
    byId("rematch").hidden = !game?.isWithFriend;
  }
}

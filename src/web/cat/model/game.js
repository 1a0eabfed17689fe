// One session as this browser sees it, and the changes that the player can make to it.

import { changeSession, get, hasCode } from "../../api.js";
import { t } from "../../language.js";
import { followSession } from "../actions/live.js";
import { followNotes, writeNote } from "../notes.js";
import { otherSide } from "./sides.js";
import { saveTicket } from "./tickets.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Note } from "../notes.js" */
/** @import { Ticket } from "./tickets.js" */
/** @typedef {Schemas["Session"]} Session */
/** @typedef {"walls" | "steps" | "undo" | "restart"} Action A change, as its route names it. */

export class Game {
  /** Whether the session has expired or has been deleted. */
  isGone = false;

  /** A message for the player, if the last change did not go as they expected. */
  warning = "";

  /**
   * The hint for the present position, once the player has asked for it.
   * @type {Schemas["Hint"] | undefined}
   */
  hint;

  /**
   * A wall that is already drawn, although the server has not confirmed it yet.
   * @type {Schemas["Cell"] | undefined}
   */
  pendingWall;

  /**
   * The last note that either friend wrote. `notes.js` explains notes.
   * @type {Note | undefined}
   */
  note;

  /**
   * The last change, if it got no answer, so that it may or may not have reached the server.
   * @type {Action | undefined}
   */
  #unconfirmedAction;

  #sessionStream;

  /** Only a game with a friend has a stream of notes. */
  #noteStream;

  /**
   * @param {Ticket} ticket
   * @param {Session} session
   * @param {(hasMoved: boolean) => void} onChange Is called whenever the game must be drawn again. `hasMoved`
   *   says whether the session itself has changed.
   */
  constructor(ticket, session, onChange) {
    this.ticket = ticket;
    this.session = session;
    this.onChange = onChange;
    this.#sessionStream = followSession(
      session.id,
      (session, isAuthoritative) => this.#receiveSession(session, isAuthoritative),
      () => this.#onSessionGone(),
    );
    if (ticket.notes) {
      this.#noteStream = followNotes(
        ticket.notes,
        (note) => this.#receiveNote(note),
        () => this.#onNotesGone(),
      );
    }
  }

  /**
   * The side that this browser plays, or `null` if it only watches.
   * @returns {Schemas["PlayAs"] | null}
   */
  get seat() {
    const { keyed, play_as } = this.session;
    if (keyed && !this.ticket.key) return null;
    if (play_as === "both" && this.ticket.seat) return this.ticket.seat;
    return play_as;
  }

  get isPlaying() {
    return this.session.status === "playing" && !this.isGone;
  }

  /** Whether the game ended by resignation or on time, which is final. */
  get hasEnding() {
    return this.session.status === "resigned" || this.session.status === "timed_out";
  }

  get isWithFriend() {
    return this.session.play_as === "both" && this.seat !== "both" && this.seat !== null;
  }

  get isMyTurn() {
    return this.isPlaying && (this.seat === "both" || this.seat === this.session.to_move);
  }

  /** A ranked game gets no help until it is over. */
  get allowsHelp() {
    if (this.isGone) return false;
    return !this.session.ranked || !this.isPlaying;
  }

  get hasOwnMoves() {
    return this.session.moves.some((move) => this.seat === "both" || this.seat === move.side);
  }

  get canUndo() {
    if (this.isGone || this.session.ranked || this.hasEnding || !this.hasOwnMoves) return false;
    // Against a friend, a move can be taken back only until the friend has answered it.
    if (this.isWithFriend) return this.session.moves.at(-1)?.side === this.seat;
    return true;
  }

  /** What the last note says, if the friend wrote it. */
  get friendSays() {
    if (!this.note || this.note.from === this.seat) return undefined;
    return this.note.says;
  }

  /** @param {Partial<Ticket>} changes */
  updateTicket(changes) {
    Object.assign(this.ticket, changes);
    saveTicket(this.ticket);
  }

  /** @returns {Promise<Schemas["GameRecord"]>} */
  record() {
    return get(`/cat/sessions/${this.session.id}/record`);
  }

  /**
   * Places a wall or steps, whichever the side to move does.
   * @param {Schemas["Cell"]} cell
   */
  async play({ row, col }) {
    const isWall = this.session.to_move === "catcher";
    this.pendingWall = isWall ? { row, col } : undefined;
    this.onChange(false);

    await this.#sendChange(isWall ? "walls" : "steps", { row, col });
    if (this.#noteStream) this.#noteStream.keepAlive();
  }

  async undo() {
    const isUndone = await this.#sendChange("undo", {});
    if (isUndone) this.updateTicket({ undos: (this.ticket.undos ?? 0) + 1 });
  }

  /** Asks the friend for a rematch, or agrees if the friend has asked. */
  async rematch() {
    await this.#tellFriend(this.friendSays === "rematch" ? "agreed" : "rematch");
  }

  /** Stops following the game. If it is a game with a friend, the friend is told. */
  close() {
    this.#sessionStream.stop();
    if (this.#noteStream) this.#noteStream.stop();

    // The player has already moved on to another game, so a failure is not shown.
    const farewell = this.friendSays === "left" ? "both_left" : "left";
    this.#tellFriend(farewell).catch(() => {});
  }

  /** @param {Note["says"]} says */
  async #tellFriend(says) {
    const { notes, seat } = this.ticket;
    if (notes && seat) await writeNote(notes, { from: seat, says });
  }

  /** @param {Note} [note] Nothing if the last note has been removed. */
  async #receiveNote(note) {
    // If both had left, this player is evidently back. So now only the friend is gone.
    const isFirstBack = note?.says === "both_left";
    if (isFirstBack) note = { from: otherSide(this.ticket.seat), says: "left" };

    this.note = note;
    if (note?.says === "agreed") this.updateTicket({ hints: 0, undos: 0, coached: false, rings: {} });
    this.onChange(false);

    try {
      if (note) await this.#actOnNote(note, isFirstBack);
    } catch {
      // The stream repeats the note with each heartbeat, so whatever failed is tried again then.
    }
  }

  /**
   * @param {Note} note
   * @param {boolean} isFirstBack Whether the server's copy of the note still says that both have left.
   */
  async #actOnNote(note, isFirstBack) {
    const { notes, host } = this.ticket;
    if (!notes) return;

    if (note.says === "left") {
      if (isFirstBack) await writeNote(notes, note);
      // A player who has come back removes their own note that they had left.
      if (note.from === this.seat) await writeNote(notes);
    } else if (note.says === "agreed" && host?.owner) {
      // Only the owner's key can restart the game, so the host starts the rematch and then removes the note.
      if (!this.isPlaying) await this.#sendChange("restart", {}, host.owner);
      if (this.isPlaying) await writeNote(notes);
    }
  }

  #onNotesGone() {
    this.updateTicket({ notes: undefined });
    this.#receiveNote(undefined);
  }

  #onSessionGone() {
    this.isGone = true;
    this.onChange(true);
  }

  /**
   * @param {Action} action
   * @param {object} body
   * @returns {Promise<boolean>} Whether the change is known to have been made.
   */
  async #sendChange(action, body, key = this.ticket.key) {
    const { id, version } = this.session;
    this.warning = "";
    try {
      /** @type {Schemas["Turn"] | Session} */
      const reply = await changeSession(this.session, action, body, key);
      this.#receiveSession("session" in reply ? reply.session : reply, false);
      return true;
    } catch (error) {
      if (hasCode(error, "offline")) {
        // The reply was lost, but the stream may have brought the change already.
        if (this.session.version > version) return true;
        this.#markUnconfirmed(action);
      } else if (hasCode(error, "session_not_found")) {
        this.#onSessionGone();
      } else if (hasCode(error, "version_mismatch")) {
        this.#receiveSession(await get(`/cat/sessions/${id}`), true);
        if (!this.warning) this.warning = t("Someone else moved first. This is the board now.");
      } else {
        throw error;
      }
      return false;
    } finally {
      this.pendingWall = undefined;
    }
  }

  /**
   * Handles a change that got no answer. The first event of a new stream will show whether it was made.
   * @param {Action} action
   */
  #markUnconfirmed(action) {
    this.#unconfirmedAction = action;
    this.warning = t("The server has not answered. The board will catch up when it does.");
    this.#sessionStream.reconnect();
  }

  /**
   * Takes in a state of the session, from a reply or an event. Replies and events can overtake each other, so
   * a state that is no newer than the present one is normally ignored.
   * @param {Session} session
   * @param {boolean} isAuthoritative Whether this is the server's present state, whatever its version.
   */
  #receiveSession(session, isAuthoritative) {
    const isNewer = session.version > this.session.version;
    const hasChanged = isAuthoritative ? session.etag !== this.session.etag : isNewer;
    if (!hasChanged && !this.#unconfirmedAction) return;

    if (hasChanged) {
      this.warning = isNewer ? "" : t("The server lost the last moves. This is the board now.");
      this.session = session;
      this.hint = undefined;
      this.pendingWall = undefined;
    } else if (this.#unconfirmedAction === "undo") {
      this.warning = t("Your undo did not arrive. Try it again.");
    } else {
      this.warning = t("Your last move did not arrive. Play it again.");
    }
    this.#unconfirmedAction = undefined;
    this.onChange(hasChanged);
  }
}

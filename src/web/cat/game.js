// One session as this browser sees it, and the changes that the player can make to it.

import { changeSession, get, hasCode } from "../api.js";
import { t } from "../language.js";
import { followSession } from "./live.js";
import { followNotes, writeNote } from "./notes.js";
import { saveTicket } from "./tickets.js";

/** @import { Schemas } from "../api.js" */
/** @import { Note } from "./notes.js" */
/** @import { Ticket } from "./tickets.js" */
/** @typedef {Schemas["Session"]} Session */

export class Game {
  /** The server no longer has the session. */
  isGone = false;
  /** What the player should know about the last change. */
  warning = "";
  /** @type {Schemas["Hint"] | undefined} */
  hint;
  /** Drawn at once, before the server confirms it. @type {Schemas["Cell"] | undefined} */
  pendingWall;
  /** The last note between the two friends. @type {Note | undefined} */
  note;
  /** The kind of the last change, if nobody knows whether it arrived. @type {string | undefined} */
  #inDoubt;
  #stream;
  #notes;

  /** @param {Ticket} ticket @param {Session} session @param {(hasMoved: boolean) => void} onChange */
  constructor(ticket, session, onChange) {
    this.ticket = ticket;
    this.session = session;
    this.onChange = onChange;
    this.#stream = followSession(
      session.id,
      (session, overrules) => this.#advance(session, overrules),
      () => this.#lose(),
    );
    this.#notes =
      ticket.notes &&
      followNotes(
        ticket.notes,
        (note) => this.#hear(note),
        () => this.#loseNotes(),
      );
  }

  /** The side that this browser plays, or `null` if it only watches. @returns {Schemas["PlayAs"] | null} */
  get seat() {
    const { keyed, play_as } = this.session;
    return keyed && !this.ticket.key ? null : (play_as === "both" && this.ticket.seat) || play_as;
  }

  get isPlaying() {
    return this.session.status === "playing" && !this.isGone;
  }

  get isWithFriend() {
    return this.session.play_as === "both" && this.seat !== "both" && this.seat !== null;
  }

  get isMyTurn() {
    return this.isPlaying && (this.seat === "both" || this.seat === this.session.to_move);
  }

  /** A ranked game gets no help until it is over. */
  get allowsHelp() {
    return !this.isGone && !(this.session.ranked && this.isPlaying);
  }

  get hasOwnMoves() {
    return this.session.moves.some((move) => this.seat === "both" || this.seat === move.side);
  }

  get canUndo() {
    const isLastMine = !this.isWithFriend || this.session.moves.at(-1)?.side === this.seat;
    return !this.isGone && !this.session.ranked && this.hasOwnMoves && isLastMine;
  }

  /** What the friend last said, if the last note is theirs. */
  get friendSays() {
    return this.note?.from === this.seat ? undefined : this.note?.says;
  }

  /** @param {Partial<Ticket>} changes */
  updateTicket(changes) {
    saveTicket(Object.assign(this.ticket, changes));
  }

  /** @returns {Promise<Schemas["GameRecord"]>} */
  record() {
    return get(`/cat/sessions/${this.session.id}/record`);
  }

  /** @param {Schemas["Cell"]} cell */
  async play({ row, col }) {
    const isWall = this.session.to_move === "catcher";
    this.pendingWall = isWall ? { row, col } : undefined;
    this.onChange(false);
    await this.#change(isWall ? "walls" : "steps", { row, col });
    if (this.#notes) this.#notes.renew();
  }

  async undo() {
    if (await this.#change("undo", {})) this.updateTicket({ undos: (this.ticket.undos ?? 0) + 1 });
  }

  /** Asks for a rematch, or agrees to one. */
  async rematch() {
    await this.#tell(this.friendSays === "rematch" ? "agreed" : "rematch");
  }

  /** Stops following the game, and leaves word of that for a friend. */
  close() {
    this.#stream.stop();
    if (this.#notes) this.#notes.stop();
    this.#tell(this.friendSays === "left" ? "deserted" : "left").catch(() => {});
  }

  /** @param {Note["says"]} says */
  async #tell(says) {
    const { notes, seat } = this.ticket;
    if (notes && seat) await writeNote(notes, { from: seat, says });
  }

  /** @param {Note} [note] */
  async #hear(note) {
    const { notes, host, seat } = this.ticket;
    // One of the two is back, so only the other is gone.
    const isAlone = note?.says === "deserted";
    if (isAlone) note = { from: seat === "cat" ? "catcher" : "cat", says: "left" };
    this.note = note;
    if (note?.says === "agreed") this.updateTicket({ hints: 0, undos: 0, coached: false, rings: {} });
    this.onChange(false);
    const isBack = note?.says === "left" && note.from === this.seat;
    const owner = note?.says === "agreed" && host?.owner;
    // Whatever fails here is tried again when the stream repeats the note.
    try {
      if (notes && isAlone) await writeNote(notes, note);
      if (owner && !this.isPlaying) await this.#change("restart", {}, owner);
      if (notes && (isBack || (owner && this.isPlaying))) await writeNote(notes);
    } catch {
      return;
    }
  }

  #loseNotes() {
    this.updateTicket({ notes: undefined });
    this.#hear();
  }

  #lose() {
    this.isGone = true;
    this.onChange(true);
  }

  /**
   * @param {"walls" | "steps" | "undo" | "restart"} action @param {object} body
   * @returns {Promise<boolean>} whether it is known to have been made
   */
  async #change(action, body, key = this.ticket.key) {
    const { id, version } = this.session;
    this.warning = "";
    try {
      /** @type {Schemas["Turn"] | Session} */
      const reply = await changeSession(this.session, action, body, key);
      this.#advance("session" in reply ? reply.session : reply, false);
      return true;
    } catch (error) {
      if (hasCode(error, "session_not_found")) this.#lose();
      else if (hasCode(error, "offline")) return this.#doubt(action, version);
      else if (!hasCode(error, "version_mismatch")) throw error;
      else {
        this.#advance(await get(`/cat/sessions/${id}`), true);
        this.warning ||= t("Someone else moved first. This is the board now.");
      }
      return false;
    } finally {
      this.pendingWall = undefined;
    }
  }

  /** A change got no answer. The stream has shown it already, or will say what became of it. @param {string} action @param {number} version */
  #doubt(action, version) {
    if (this.session.version > version) return true;
    this.#inDoubt = action;
    this.warning = t("The server has not answered. The board will catch up when it does.");
    this.#stream.reconnect();
    return false;
  }

  /**
   * Takes in a state from a reply or an event, unless a later one came first.
   * @param {Session} session
   * @param {boolean} overrules this is the server's state, whatever has been seen before
   */
  #advance(session, overrules) {
    const isNews = overrules ? session.etag !== this.session.etag : session.version > this.session.version;
    if (isNews) {
      this.warning =
        session.version > this.session.version
          ? ""
          : t("The server lost the last moves. This is the board now.");
      Object.assign(this, { session, hint: undefined, pendingWall: undefined });
    } else if (this.#inDoubt) {
      this.warning =
        this.#inDoubt === "undo"
          ? t("Your undo did not arrive. Try it again.")
          : t("Your last move did not arrive. Play it again.");
    } else {
      return;
    }
    this.#inDoubt = undefined;
    this.onChange(isNews);
  }
}

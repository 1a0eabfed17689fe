// The buttons that copy a link or a result. None of them waits for the server, so that WebKit lets them copy.

import { sentences, t } from "../../language.js";
import { linkTo, share } from "../../share.js";
import { streakInWords } from "../model/daily.js";
import { asSolo, seatOf } from "../model/game.js";
import { DAILY_LINK, boardLink, invitationLink, puzzleLink, watchLink } from "../model/links.js";
import { scoreToShare } from "../model/score.js";
import { helpInWords, levelInWords } from "../model/status.js";
import { store } from "../store.js";

function squaresInWords() {
  return t("Each square is a wall: green once the cat was shut in, red when it was nearly out.");
}

export function shareScore() {
  const { game } = store.state;
  if (!game?.score) return;
  const { level } = game.ticket;
  const title = level ? `nimcat · ${levelInWords(level)}` : "nimcat";
  const text = scoreToShare(game.score, {
    title,
    remark: helpInWords(game),
    link: linkTo(boardLink(game.start)),
  });
  share(text, squaresInWords());
}

/** @param {string} day */
export function shareDay(day) {
  const { saved, now } = store.state;
  const score = saved.days[day]?.score;
  if (!score) return;
  const remark = streakInWords(saved.days, now);
  const text = scoreToShare(score, { title: `nimcat ${day}`, remark, link: linkTo(DAILY_LINK) });
  share(text, sentences(squaresInWords(), t("It gives nothing away.")));
}

export function shareInvitation() {
  const { game } = store.state;
  if (game) share(linkTo(invitationLink(game.ticket)), t("Send this to your friend."));
}

export function sharePuzzle() {
  const { puzzle } = store.state;
  if (puzzle) share(linkTo(puzzleLink(puzzle)), t("This opens the same puzzle."));
}

export function shareWatchLink() {
  const { game } = store.state;
  if (!game) return;
  share(
    linkTo(watchLink(game.session.id)),
    t("Whoever opens this can watch this one game, and change nothing."),
  );
}

export function shareBoard() {
  const { game } = store.state;
  if (!game) return;
  share(linkTo(boardLink(asSolo(game.start, seatOf(game)))), t("This starts a new game on the same board."));
}

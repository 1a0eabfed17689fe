// Finds out who wins, and opens the walk that shows why.

import { post } from "../../api.js";
import { Problem } from "../../problem.js";
import { positionAfter, wayOut } from "../model/cells.js";
import { isPlaying, recordOf } from "../model/game.js";
import { escapeWalk } from "../model/why.js";
import { store } from "../store.js";
import { run } from "./queue.js";
import { planTurn } from "./ring.js";
import { openViewer } from "./viewing.js";

/** @import { Schemas } from "../../api.js" */
/** @import { GameRecord } from "../model/game.js" */
/** @import { Viewer } from "../model/viewer.js" */

/** Explains the present position. A finished game has nothing left to prove, so its start is explained. */
export function showWhy() {
  run(async () => {
    const { game, puzzle } = store.state;
    if (puzzle) {
      openViewer(await explain({ ...puzzle.record, moves: [] }, "catcher", false), "why");
    } else if (game && isPlaying(game)) {
      openViewer(await explain(recordOf(game), game.session.to_move ?? "catcher", false), "why");
    } else if (game) {
      openViewer(await explain(game.start, game.start.to_move, true), "why");
    }
  });
}

/**
 * @param {GameRecord} record
 * @param {Schemas["Side"]} toMove The side to move after the record's moves.
 * @param {boolean} isFromStart
 * @returns {Promise<Viewer>}
 */
async function explain(record, toMove, isFromStart) {
  const position = { ...positionAfter(record, record.moves), last: undefined };
  if (!wayOut(position)) {
    return { kind: "ring", isFromStart, turns: [{ position, ring: [], gaps: [], threat: "none" }] };
  }

  /** @type {Schemas["CatVerdict"]} */
  const { winner } = await post("/cat/verdict", record);
  if (winner === "catcher") return { kind: "ring", isFromStart, turns: [await planTurn(position, toMove)] };

  /** @type {Schemas["Proof"] | undefined} */
  const proof = winner === "cat" ? await post("/cat/proof", record) : undefined;
  if (!proof?.proved) throw new Problem({ code: "unsettled" });
  return escapeWalk(proof, isFromStart);
}

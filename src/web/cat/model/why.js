// The button "Why?" walks through the server's proof of who wins. The player makes the loser's moves, and the
// proof answers each of them.
//
// A proof is a list of lemmas, each about the cat on one cell. The last lemma is the one to start from.
// - If the cat wins, a lemma lists `threats`: steps towards the edge. No one wall stops them all.
// - If the catcher wins, a lemma lists `answers`: a wall for each step that the cat could escape by.
// In both, `then` is the index of the lemma that holds after the step.

import { post } from "../../api.js";
import { sentences, t } from "../../language.js";
import { cellKey, hasWayOut, includesCell, isOnEdge, isSameCell, neighbours } from "./cells.js";
import { cellInWords, sideInWords } from "./words.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Cell, Position, ShownPosition } from "./cells.js" */
/** @import { Slide } from "./viewer.js" */
/** @typedef {Schemas["Lemma"]} Lemma */

/**
 * @param {Schemas["GameRecord"]} record
 * @returns {Promise<Slide>} The first slide. If the winner is to move, it shows the position after that move.
 */
export async function explainWinner(record) {
  /** @type {Schemas["Proof"]} */
  const { position, winner, move, lemmas } = await post("/cat/proof", record);
  if (winner === "unknown") return { scene: position, lines: [t("Not settled in time."), ""] };

  const walk = new ProofWalk(lemmas, t("Why {} wins", sideInWords(winner)));
  const firstIndex = lemmas.length - 1;
  if (winner === "cat") {
    if (!move) return walk.catWinsSlide(position, firstIndex, "");
    return walk.catWinsSlide({ ...position, cat: move }, firstIndex, stepInWords(move));
  }

  const path = lemmas.slice(firstIndex);
  if (!move) return walk.catcherWinsSlide(position, path, "");
  return walk.catcherWinsSlide(withWall(position, move), path, wallInWords(move));
}

/** @param {Cell} step */
function stepInWords(step) {
  return t("The cat steps to {}.", cellInWords(step));
}

/** @param {Cell} wall */
function wallInWords(wall) {
  return t("The catcher walls {}.", cellInWords(wall));
}

/**
 * @param {Position} position
 * @param {Cell} wall
 * @returns {ShownPosition}
 */
function withWall(position, wall) {
  return { ...position, walls: [...position.walls, wall], last: wall };
}

class ProofWalk {
  /**
   * The cache of `#cellsNeededByLemma`.
   * @type {Map<number, Map<string, Cell>>}
   */
  #neededCellsCache = new Map();

  /**
   * @param {Lemma[]} lemmas
   * @param {string} title
   */
  constructor(lemmas, title) {
    this.lemmas = lemmas;
    this.title = title;
  }

  /**
   * A slide of a proof that the catcher wins. The player is the cat, and each step is answered with a wall.
   * @param {ShownPosition} position
   * @param {Lemma[]} path The lemma of each cell on the cat's path so far, without its detours.
   * @param {string} lastMove The catcher's last move, in words.
   * @param {Slide} [previous]
   * @returns {Slide}
   */
  catcherWinsSlide(position, path, lastMove, previous) {
    const back = previous ? () => previous : undefined;
    if (!hasWayOut(position)) {
      return { scene: position, lines: [this.title, sentences(lastMove, t("Every way out is shut."))], back };
    }

    /**
     * @param {Cell} step
     * @returns {Slide}
     */
    const choose = (step) => {
      const { wall, nextPath } = this.#answerStep(path, step);
      const afterStep = { ...position, cat: step };
      if (wall && !includesCell(position.walls, wall)) {
        return this.catcherWinsSlide(withWall(afterStep, wall), nextPath, wallInWords(wall), slide);
      }
      // The proof needs no new wall here, so the catcher fills the cell that the cat has just left.
      const anyWall = t("Any wall will do, such as {}.", cellInWords(position.cat));
      return this.catcherWinsSlide(withWall(afterStep, position.cat), nextPath, anyWall, slide);
    };

    // "Next" prefers a step that the present lemma answers, because that goes further into the proof.
    const openSteps = neighbours(position.cat).filter((cell) => !includesCell(position.walls, cell));
    const answers = path.at(-1)?.answers ?? [];
    const openAnswer = answers.find(({ step }) => includesCell(openSteps, step));
    const defaultStep = openAnswer ? openAnswer.step : openSteps[0];

    /** @type {Slide} */
    const slide = {
      scene: { ...position, playable: openSteps },
      lines: [this.title, sentences(lastMove, t("Try a step for the cat."))],
      back,
      next: () => choose(defaultStep),
      choose,
    };
    return slide;
  }

  /**
   * Finds the catcher's answer to a step. If the cat could have reached that cell from earlier on its path,
   * the step is answered as if the cat had taken it then. The walls placed since then cannot help the cat.
   * @param {Lemma[]} path
   * @param {Cell} step
   * @returns {{ wall?: Cell | null, nextPath: Lemma[] }}
   */
  #answerStep(path, step) {
    const earliest = path.findIndex(({ cat, answers }) => {
      return answers && (isSameCell(cat, step) || includesCell(neighbours(cat), step));
    });
    // A lemma without answers says that the cat is sealed in. It holds wherever the cat steps.
    if (earliest === -1) return { nextPath: path };

    const shortenedPath = path.slice(0, earliest + 1);
    const answer = path[earliest].answers?.find((answer) => isSameCell(answer.step, step));
    if (!answer) return { nextPath: shortenedPath };
    return { wall: answer.wall, nextPath: [...shortenedPath, this.lemmas[answer.then]] };
  }

  /**
   * A slide of a proof that the cat wins. The player is the catcher, and each wall is answered with a step.
   * @param {ShownPosition} position
   * @param {number | null} lemmaIndex The lemma for the cat's cell. A cell on the edge has none.
   * @param {string} lastMove The cat's last move, in words.
   * @param {Slide} [previous]
   * @returns {Slide}
   */
  catWinsSlide(position, lemmaIndex, lastMove, previous) {
    const back = previous ? () => previous : undefined;
    if (lemmaIndex === null || isOnEdge(position, position.cat)) {
      return { scene: position, lines: [this.title, sentences(lastMove, t("It is out."))], back };
    }
    const threats = this.lemmas[lemmaIndex].threats ?? [];

    /**
     * @param {Cell} wall
     * @returns {Slide}
     */
    const choose = (wall) => {
      // The proof guarantees that some threat does not need the cell that has been walled.
      const unblocked = threats.filter((threat) => !this.#cellsNeededByThreat(threat).has(cellKey(wall)));
      const { step, then } = unblocked[0];
      return this.catWinsSlide({ ...withWall(position, wall), cat: step }, then, stepInWords(step), slide);
    };

    const neededCells = [...this.#cellsNeededByLemma(lemmaIndex).values()];
    const prompt = t("Try any wall. The cat needs only the dotted cells, and no one wall stops it.");
    /** @type {Slide} */
    const slide = {
      scene: { ...position, playable: "open", winning: neededCells },
      lines: [this.title, sentences(lastMove, prompt)],
      back,
      next: () => choose(threats[0].step),
      choose,
    };
    return slide;
  }

  /**
   * The cells that must be open for a threat to work, by their `cellKey`.
   * @param {Schemas["Threat"]} threat
   * @returns {Map<string, Cell>}
   */
  #cellsNeededByThreat({ step, then }) {
    const laterCells = then === null ? [] : this.#cellsNeededByLemma(then);
    return new Map([[cellKey(step), step], ...laterCells]);
  }

  /**
   * The cells that any of a lemma's threats needs, by their `cellKey`.
   * @param {number} index
   * @returns {Map<string, Cell>}
   */
  #cellsNeededByLemma(index) {
    const cached = this.#neededCellsCache.get(index);
    if (cached) return cached;

    const cells = new Map();
    for (const threat of this.lemmas[index].threats ?? []) {
      for (const [key, cell] of this.#cellsNeededByThreat(threat)) cells.set(key, cell);
    }
    this.#neededCellsCache.set(index, cells);
    return cells;
  }
}

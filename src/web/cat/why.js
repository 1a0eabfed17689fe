// "Why?": a walk through a proof. The player makes the loser's moves, and the lemmas answer each.

import { post } from "../api.js";
import { sentences, t } from "../language.js";
import { includesCell, neighbours, hasWayOut, cellKey, isOnEdge } from "./cells.js";
import { sideInWords, cellInWords } from "./words.js";

/** @import { Schemas } from "../api.js" */
/** @import { Cell, Position } from "./cells.js" */
/** @import { Slide } from "./viewer.js" */
/** @typedef {Schemas["Lemma"]} Lemma */
/** @typedef {Position & { last?: Cell }} Shown */

/** @param {Schemas["GameRecord"]} record @returns {Promise<Slide>} */
export async function explainWinner(record) {
  /** @type {Schemas["Proof"]} */
  const { position, winner, move, lemmas } = await post("/cat/proof", record);
  if (winner === "unknown") return { scene: position, lines: [t("Not settled in time."), ""] };
  const walk = new ProofWalk(lemmas, t("Why {} wins", sideInWords(winner)));
  if (winner === "cat")
    return walk.escape(
      { ...position, cat: move ?? position.cat },
      lemmas.length - 1,
      move ? t("The cat steps to {}.", cellInWords(move)) : "",
    );
  return walk.trap(
    withWall(position, move),
    lemmas.slice(-1),
    move ? t("The catcher walls {}.", cellInWords(move)) : "",
  );
}

/** @param {Position} position @param {Cell | null} wall @returns {Shown} */
const withWall = (position, wall) => ({
  ...position,
  walls: wall ? [...position.walls, wall] : position.walls,
  last: wall ?? undefined,
});

class ProofWalk {
  /** The cells that each escape needs, as far as that was asked. @type {Map<number, Map<string, Cell>>} */
  #needs = new Map();

  /** @param {Lemma[]} lemmas @param {string} title */
  constructor(lemmas, title) {
    this.lemmas = lemmas;
    this.title = title;
  }

  /**
   * The player is the cat, and each step has an answer.
   * @param {Shown} position @param {Lemma[]} line the lemmas of the cat's path so far, without its detours
   * @param {string} said @param {Slide} [before]
   * @returns {Slide}
   */
  trap(position, line, said, before) {
    const back = before && (() => before);
    if (!hasWayOut(position))
      return { scene: position, lines: [this.title, sentences(said, t("Every way out is shut."))], back };
    const open = neighbours(position.cat).filter((cell) => !includesCell(position.walls, cell));
    /** @param {Cell} step @returns {Slide} */
    const choose = (step) => {
      const { wall, next } = this.#answer(line, step);
      const moved = { ...position, cat: step };
      if (wall && !includesCell(position.walls, wall))
        return this.trap(withWall(moved, wall), next, t("The catcher walls {}.", cellInWords(wall)), slide);
      return this.trap(
        withWall(moved, position.cat),
        next,
        t("Any wall will do, such as {}.", cellInWords(position.cat)),
        slide,
      );
    };
    const onward = line.at(-1)?.answers?.find(({ step }) => includesCell(open, step))?.step;
    /** @type {Slide} */
    const slide = {
      scene: { ...position, playable: open },
      lines: [this.title, sentences(said, t("Try a step for the cat."))],
      back,
      next: () => choose(onward ?? open[0]),
      choose,
    };
    return slide;
  }

  /**
   * A step that doubles back is answered as if the cat had taken it at its first chance. The walls since then do no harm.
   * @param {Lemma[]} line @param {Cell} step
   * @returns {{ wall?: Cell | null, next: Lemma[] }}
   */
  #answer(line, step) {
    const first = line.findIndex(
      ({ cat, answers }) => answers && includesCell([cat, ...neighbours(cat)], step),
    );
    // Only a sealed lemma has no answers, and it holds while the cat stays inside.
    if (first < 0) return { next: line };
    const [kept, answer] = [
      line.slice(0, first + 1),
      line[first].answers?.find((answer) => includesCell([answer.step], step)),
    ];
    return { wall: answer?.wall, next: answer ? [...kept, this.lemmas[answer.then]] : kept };
  }

  /**
   * The player is the catcher, and no wall stops every threat.
   * @param {Shown} position @param {number} index @param {string} said @param {Slide} [before]
   * @returns {Slide}
   */
  escape(position, index, said, before) {
    const back = before && (() => before);
    if (isOnEdge(position, position.cat))
      return { scene: position, lines: [this.title, sentences(said, t("It is out."))], back };
    const threats = this.lemmas[index].threats ?? [];
    /** @param {Cell} wall @returns {Slide} */
    const choose = (wall) => {
      const { step, then } = threats.filter((threat) => !this.#neededBy(threat).has(cellKey(wall)))[0];
      return this.escape(
        { ...withWall(position, wall), cat: step },
        then ?? -1,
        t("The cat steps to {}.", cellInWords(step)),
        slide,
      );
    };
    /** @type {Slide} */
    const slide = {
      scene: { ...position, playable: "open", winning: [...this.#needsOf(index).values()] },
      lines: [
        this.title,
        sentences(said, t("Try any wall. The cat needs only the dotted cells, and no one wall stops it.")),
      ],
      back,
      next: () => choose(threats[0].step),
      choose,
    };
    return slide;
  }

  /** @param {Schemas["Threat"]} threat @returns {Map<string, Cell>} */
  #neededBy({ step, then }) {
    return new Map([[cellKey(step), step], ...(then === null ? [] : this.#needsOf(then))]);
  }

  /** @param {number} index @returns {Map<string, Cell>} */
  #needsOf(index) {
    const needs =
      this.#needs.get(index) ??
      new Map(this.lemmas[index].threats?.flatMap((threat) => [...this.#neededBy(threat)]));
    this.#needs.set(index, needs);
    return needs;
  }
}

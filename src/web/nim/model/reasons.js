// Writes the reason for a verdict from the reply's fields, so that a player gets it in their own language.

import { counted, sentences, t } from "../../language.js";
import { graphLines, nodesInUse } from "./lines.js";
import { TERMS_OF_POSITION, hasTwoLargeTerms, termsOf } from "./terms.js";
import { moveInWords } from "./words.js";

/** @import { Position } from "./games.js" */
/** @import { Verdict } from "./terms.js" */
/** @typedef {(verdict: Verdict, position: Position) => string} Reason */

/** A longer sum or list is not written out. */
const MAX_TERMS = 12;

/** @type {Record<string, Reason>} */
const REASONS = {
  classic: (verdict, position) => sentences(t("The xor of the heaps decides."), xorReason(verdict, position)),
  misere: misereReason,
  matrix: (verdict, position) =>
    sentences(t("Each row plays like one Nim heap of all its stones."), xorReason(verdict, position)),
  calendar: (verdict, position) =>
    sentences(
      t("Only cells an odd number of pushes from the bottom right corner count."),
      t("Stones that are pushed there can be pushed straight off again."),
      xorReason(verdict, position),
    ),
  staircase: (verdict, position) =>
    sentences(
      t("Only the odd steps count."),
      t("Stones that are pushed there can be pushed straight off again."),
      xorReason(verdict, position),
    ),
  wythoff: wythoffReason,
  moore: mooreReason,
  fibonacci: fibonacciReason,
  sum: sumReason,
  euclid: euclidReason,
  graph: graphReason,
  hackenbush: (verdict, position) =>
    sentences(
      t("Fuse the nodes of each cycle, and the whole ground, into one."),
      t("A loop is then worth 1, and a branch 1 more than the xor of all that stands on it."),
      t("The xor of what stands on the ground decides."),
      xorReason(verdict, position),
    ),
};

/** @type {Reason} */
export function reasonInWords(verdict, position) {
  if (!verdict.terminal) return REASONS[verdict.game](verdict, position);
  if (verdict.winner === "second") return t("No move is left, so the player to move has lost.");
  return t("No move is left. The other player moved last, so the player to move has won.");
}

/** @param {Verdict} verdict */
function isWon({ winner }) {
  return winner === "first";
}

/** @type {Reason} */
function bestMove({ best_move }, position) {
  return best_move ? t("{}.", moveInWords(best_move, position)) : "";
}

/** @type {Reason} */
function winningMove(verdict, position) {
  return sentences(t("So the player to move wins."), bestMove(verdict, position));
}

/** @param {bigint[]} numbers */
function xorOf(numbers) {
  return numbers.reduce((xor, number) => xor ^ number, 0n);
}

/**
 * Such as "3 xor 4 xor 5 = 2.".
 * @param {bigint[]} numbers
 */
function xorInWords(numbers) {
  if (numbers.length < 2 || numbers.length > MAX_TERMS) return t("The xor is {}.", xorOf(numbers));
  return t("{} = {}.", numbers.join(t(" xor ")), xorOf(numbers));
}

/** @type {(verdict: Verdict, position: Position) => bigint[]} */
function sizesOf(verdict, position) {
  return termsOf(verdict, position).map(({ size }) => size);
}

/**
 * The terms after the winning move, or none if the reply does not tell them.
 * @type {(verdict: Verdict, position: Position) => bigint[]}
 */
function sizesAfterMove(verdict, position) {
  const { game, best_move, after } = verdict;
  if (TERMS_OF_POSITION[game] && after) return sizesOf(verdict, after);

  const changed = best_move?.heap ?? best_move?.token;
  if (changed === undefined) return [];
  const sizes = sizesOf(verdict, position);
  const xor = xorOf(sizes);
  return sizes.map((size, index) => (index === changed ? size ^ xor : size));
}

/** @type {Reason} */
function xorReason(verdict, position) {
  const sum = xorInWords(sizesOf(verdict, position));
  if (!isWon(verdict)) {
    const loss = t(
      "So the player to move loses: every move changes the xor, and the other player can restore the 0.",
    );
    return sentences(sum, loss);
  }

  const after = sizesAfterMove(verdict, position);
  const isShort = after.length >= 2 && after.length <= MAX_TERMS;
  const result = isShort ? t("That leaves {} = 0.", after.join(t(" xor "))) : t("That makes the xor 0.");
  return sentences(sum, t("That is not 0."), winningMove(verdict, position), result);
}

/**
 * Misère Nim, on heaps or on the values of heaps.
 * @type {Reason}
 */
function misereReason(verdict, position) {
  const rule = t("Once nothing is above 1, the player to move loses exactly if the number of 1s is odd.");
  const terms = termsOf(verdict, position);
  const sizes = sizesOf(verdict, position);
  if (hasTwoLargeTerms(terms)) {
    const opening = sentences(rule, t("While two or more are above 1, the xor decides."));
    if (isWon(verdict)) return sentences(opening, xorReason(verdict, position));
    return sentences(
      opening,
      xorInWords(sizes),
      t("So the player to move loses."),
      t("The other player restores the 0 until just one is above 1, and then leaves an odd number of 1s."),
    );
  }

  const showsValues = verdict.values !== undefined && sizes.length <= MAX_TERMS;
  const opening = sentences(rule, showsValues && t("The values are {}.", sizes.join(t(", "))));
  if (!isWon(verdict)) {
    return sentences(opening, t("The number of 1s is {}.", sizes.filter((size) => size === 1n).length));
  }
  const result = verdict.values
    ? t("Then an odd number of the values are 1, and none is larger.")
    : t("That leaves an odd number of 1s, and nothing larger.");
  return sentences(opening, winningMove(verdict, position), result);
}

/** @type {Reason} */
function sumReason(verdict, position) {
  const values = t("A heap's value is the least value that no move from it leaves.");
  switch (verdict.misere_theory) {
    case "tame":
      return sentences(
        values,
        t("These rules play like misère Nim on the values."),
        misereReason(verdict, position),
      );
    case "kayles":
      return kaylesReason(verdict, position);
    case "search":
      return sentences(
        t("Under misère play the values do not decide these rules, so every line was searched to its end."),
        isWon(verdict)
          ? sentences(t("One move leaves the other player no winning reply."), winningMove(verdict, position))
          : t("After each move the other player has a winning one, so the player to move loses."),
      );
    default:
      return sentences(values, t("Each plays like a Nim heap of that size."), xorReason(verdict, position));
  }
}

/** @type {Reason} */
function kaylesReason(verdict, position) {
  const sizes = sizesOf(verdict, position);
  const isException = (xorOf(sizes) === 0n) === isWon(verdict);
  return sentences(
    t(
      "Misère Kayles is lost when the xor of the values is 0, but nine families of positions are the other way round.",
    ),
    xorInWords(sizes),
    isException ? t("This position is in one of the nine.") : t("This position is in none of the nine."),
    isWon(verdict) ? winningMove(verdict, position) : t("So the player to move loses."),
  );
}

/**
 * @param {string[]} heaps Two heaps.
 * @returns {[smaller: bigint, larger: bigint]}
 */
function sortedPair(heaps) {
  const [one, other] = heaps.map(BigInt);
  return one < other ? [one, other] : [other, one];
}

/** @type {Reason} */
function wythoffReason(verdict, position) {
  const rule = t(
    "A pair is lost exactly if its smaller heap is the difference times the golden ratio, rounded down.",
  );
  const [smaller, larger] = sortedPair(isWon(verdict) ? verdict.after?.heaps : position.heaps);
  const test = t("{} × 1.618… rounds down to {}.", larger - smaller, smaller);
  if (!isWon(verdict)) return sentences(rule, test, t("So the player to move loses."));

  const result = t("That leaves {} and {}.", smaller, larger);
  return sentences(rule, t("This pair is not one of those."), winningMove(verdict, position), result, test);
}

/** @type {Reason} */
function euclidReason(verdict, position) {
  const [smaller, larger] = sortedPair(position.heaps);
  if (larger % smaller === 0n) {
    return sentences(t("{} is a multiple of {}.", larger, smaller), winningMove(verdict, position));
  }

  const sum = larger + smaller;
  return sentences(
    t("With heaps a > b, the player to move loses exactly if a × a < b × (a + b)."),
    t("Here {0} × {0} = {1}, and {2} × {3} = {4}.", larger, larger * larger, smaller, sum, smaller * sum),
    isWon(verdict) ? winningMove(verdict, position) : t("So the player to move loses."),
  );
}

/** @type {Reason} */
function mooreReason(verdict, position) {
  const modulus = BigInt(position.max_heaps) + 1n;
  /** @type {bigint[]} */
  const heaps = position.heaps.map(BigInt);
  const counts = [];
  for (let place = 1n; heaps.some((heap) => heap >= place); place *= 2n) {
    counts.unshift(heaps.filter((heap) => (heap & place) !== 0n).length);
  }

  const outcome = isWon(verdict)
    ? sentences(winningMove(verdict, position), t("That makes every count a multiple of {}.", modulus))
    : t("So the player to move loses.");
  return sentences(
    t("Write the heaps in binary, and count the 1s in each column."),
    t("A position is lost exactly if every count is a multiple of {}.", modulus),
    t("From the left, the counts are {}.", counts.join(t(", "))),
    outcome,
  );
}

/**
 * A number as a sum of Fibonacci numbers that are not neighbours, with the largest first.
 * @param {bigint} number
 */
function fibonacciTerms(number) {
  const descending = [2n, 1n];
  while (descending[0] < number) descending.unshift(descending[0] + descending[1]);

  const terms = [];
  let rest = number;
  for (const candidate of descending) {
    if (candidate > rest) continue;
    terms.push(candidate);
    rest -= candidate;
  }
  return terms;
}

/** @type {Reason} */
function fibonacciReason(verdict, position) {
  const heap = BigInt(position.heap);
  const limit = BigInt(position.max_take ?? heap - 1n);
  const terms = fibonacciTerms(heap);
  const smallest = terms[terms.length - 1];
  return sentences(
    t("Write the heap as a sum of Fibonacci numbers that are not neighbours."),
    terms.length > 1 ? t("{} = {}.", heap, terms.join(" + ")) : t("{} is one itself.", heap),
    t("The player to move wins exactly if they may take the smallest term."),
    t("That is {}, and the limit is {}.", smallest, limit),
    isWon(verdict) ? winningMove(verdict, position) : t("So the player to move loses."),
  );
}

/** @type {Reason} */
function graphReason(verdict, position) {
  if (verdict.moves_left !== undefined) return cycleReason(verdict, position);

  const nodes = nodesInUse(graphLines(position), position.tokens);
  // A node that reaches a cycle has no value. No token can get to such a node here.
  const valued = nodes.filter((node) => (verdict.node_values?.[node] ?? null) !== null);
  const phrases = valued.map((node) => t("node {} has {}", node, String(verdict.node_values?.[node])));
  return sentences(
    t("A node's value is the least that none of its arrows leads to."),
    phrases.length <= MAX_TERMS && t("Here {}.", phrases.join(t(", "))),
    t("A token plays like a Nim heap of its node's value."),
    xorReason(verdict, position),
  );
}

/** @type {Reason} */
function cycleReason(verdict, position) {
  const [node] = position.tokens;
  const length = counted("{} moves", verdict.moves_left ?? 0);
  const outcomes = {
    first: t("Node {} is won in {}.", node, length),
    second: t("Node {} is lost in {}.", node, length),
    draw: t("Node {} is a draw.", node),
  };
  return sentences(
    t("The token can reach a cycle, so work backward."),
    t("A node is won if an arrow leads to a lost node, lost if all lead to won nodes, and otherwise a draw."),
    outcomes[verdict.winner],
    t("The best move: {}.", moveInWords(verdict.best_move ?? {}, position)),
  );
}

// The rules of the games with stones, as far as the page needs them to take the player's move.

import { t } from "../language.js";
import { InputError, readOneNumber } from "./reading.js";

/** @import { Position } from "./games.js" */
/** @import { Layout, Pile } from "./piles.js" */

/** @param {unknown} holds @param {string} message */
function need(holds, message) {
  if (!holds) throw new InputError(message);
}

/** The indices of the piles that a move touches, of which there must be one at least. @param {bigint[]} takes @returns {number[]} */
function touched(takes) {
  const indices = takes.flatMap((take, index) => (take > 0n ? index : []));
  need(indices.length > 0, t("Mark some stones first."));
  return indices;
}

/** @param {string[]} counts @param {bigint[]} takes @returns {string[]} */
const less = (counts, takes) => counts.map((count, index) => String(BigInt(count) - takes[index]));

/** @param {string[]} counts @param {bigint[]} takes @param {number} from @param {number} to @returns {string[]} */
const pushed = (counts, takes, from, to) => less(counts, takes.with(to, -takes[from]));

/** @param {string[]} counts @returns {Pile[]} */
const heapPiles = (counts) => counts.map((size, heap) => ({ name: t("Heap {}", heap), size: BigInt(size) }));

/** @param {string[][]} rows @returns {Pick<Layout, "piles" | "columns">} */
const cellPiles = (rows) => ({
  piles: rows.flatMap((cells, row) =>
    cells.map((size, col) => ({ name: `(${row}, ${col})`, size: BigInt(size) })),
  ),
  columns: rows[0]?.length,
});

/** @param {string[]} cells @param {string[][]} like @returns {string[][]} */
const inRows = (cells, like) =>
  like.map((row, index) => cells.slice(index * row.length, (index + 1) * row.length));

/**
 * A game of heaps whose moves `check` does not refuse.
 * @param {(indices: number[], takes: bigint[], position: Position) => void} check @param {boolean} [several]
 * @returns {(position: Position) => Layout}
 */
const heapGame = (check, several) => (position) => ({
  piles: heapPiles(position.heaps),
  several,
  play(takes) {
    check(touched(takes), takes, position);
    return { ...position, heaps: less(position.heaps, takes) };
  },
});

export const classic = heapGame(() => {});

export const wythoff = heapGame(
  (indices, takes) =>
    need(
      indices.length === 1 || takes[0] === takes[1],
      t("Take from one heap, or the same number from both."),
    ),
  true,
);

export const moore = heapGame(
  (indices, _, { max_heaps }) =>
    need(indices.length <= Number(max_heaps), t("Take from at most {} of the heaps.", max_heaps)),
  true,
);

export const euclid = heapGame(([heap], takes, { heaps }) => {
  const other = BigInt(heaps[1 - heap]);
  need(
    other > 0n && takes[heap] % other === 0n,
    t("Take a multiple of the smaller heap from the larger one."),
  );
});

/** @param {Position} position @returns {Layout} */
export const fibonacci = ({ heap, max_take }) => ({
  piles: heapPiles([heap]),
  play(takes) {
    const [take, most] = [takes[touched(takes)[0]], BigInt(max_take ?? BigInt(heap) - 1n)];
    need(take <= most, t("Take at most {}.", most));
    const left = BigInt(heap) - take;
    return { heap: String(left), max_take: String(2n * take < 10n ** 18n ? 2n * take : left) };
  },
});

/** @param {Position} position @returns {Layout} */
export const staircase = ({ steps }) => ({
  piles: steps.map((/** @type {string} */ size, /** @type {number} */ step) => ({
    name: t("Step {}", step),
    size: BigInt(size),
  })),
  play(takes) {
    const [from] = touched(takes);
    need(from > 0, t("Stones on step 0 stay there."));
    return { steps: pushed(steps, takes, from, from - 1) };
  },
});

/** @param {Position} position @returns {Layout} */
export const matrix = ({ rows }) => ({
  ...cellPiles(rows),
  several: true,
  play(takes) {
    need(
      new Set(touched(takes).map((cell) => Math.floor(cell / rows[0].length))).size === 1,
      t("Take from one row only."),
    );
    return { rows: inRows(less(rows.flat(), takes), rows) };
  },
});

/** @param {Position} position @returns {Layout} */
export const calendar = ({ rows }) => ({
  ...cellPiles(rows),
  extra: { label: t("Direction"), choices: { right: t("To the right"), down: t("Down") } },
  play(takes, direction) {
    const [[from], columns] = [touched(takes), rows[0].length];
    const to = from + (direction === "down" ? columns : 1);
    need(direction === "down" ? to < takes.length : to % columns > 0, t("There is no cell that way."));
    return { rows: inRows(pushed(rows.flat(), takes, from, to), rows) };
  },
});

/** @param {Position} position @returns {Layout} */
export function sum(position) {
  /** @type {{ rule: string, size: string }[]} */
  const heaps = position.heaps;
  return {
    piles: heaps.map(({ rule, size }, heap) => ({
      name: `${t("Heap {}", heap)} (${rule})`,
      size: BigInt(size),
    })),
    extra: {
      label: t("To split a heap, also say how many stones to put aside. To take none, type 0 for that heap."),
    },
    play(takes, split, filled) {
      const aside = BigInt(readOneNumber(split) ?? 0);
      const index = aside > 0n && filled !== undefined ? filled : touched(takes)[0];
      const { rule, size } = heaps[index];
      const rest = BigInt(size) - takes[index] - aside;
      const parts = [aside, rest].filter((part) => part > 0n);
      need(
        rest >= 0n && allows(rule, BigInt(size), takes[index], parts),
        t("The rule {} does not allow that move.", rule),
      );
      return {
        ...position,
        heaps: heaps.toSpliced(index, 1, ...parts.map((part) => ({ rule, size: String(part) }))),
      };
    },
  };
}

/** @param {string} rule @param {bigint} size @param {bigint} take @param {bigint[]} parts what is left @returns {boolean} */
function allows(rule, size, take, parts) {
  const [name, numbers = ""] = rule.split(":");
  const [isTake, isSplit] = [take > 0n && parts.length < 2, take === 0n && parts.length === 2];
  const ranges = [...numbers.matchAll(/(\d+)(?:[-–—−~](\d+))?/g)].map(([, least, most]) => [
    BigInt(least),
    BigInt(most ?? least),
  ]);
  const digits = ({ kayles: "0.77", dawson: "0.137" }[name] ?? name).replace(/^\./, "0").replace(".", "");
  /** @type {Record<string, boolean | undefined>} */
  const named = {
    nim: isTake,
    half: isTake && 2n * take <= size,
    lasker: isTake || isSplit,
    grundy: isSplit && parts[0] !== parts[1],
    bash: isTake && take <= ranges[0]?.[0],
    subtraction: isTake && ranges.some(([least, most]) => least <= take && take <= most),
  };
  return named[name] ?? ((Number(digits[Number(take)] ?? 0) >> parts.length) & 1) === 1;
}

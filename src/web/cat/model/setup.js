// The player's choices for a new game, and the request that deals it.

import { translatable } from "../../language.js";

/** @import { Schemas } from "../../api.js" */
/**
 * The values of the form's lists.
 * @typedef {object} Setup
 * @property {string} side
 * @property {string} level A level's number, or `CUSTOM_LEVEL`. Only the catcher has levels.
 * @property {string} opponent
 * @property {string} size
 * @property {string} winRule
 */

export const CUSTOM_LEVEL = "custom";

/** @type {Setup} */
export const DEFAULT_SETUP = {
  side: "catcher",
  level: "1",
  opponent: "shortest_path",
  size: "11",
  winRule: "trapped",
};

/** The ladder of `docs/background/strategy.md`, from level 1 up. */
export const LEVELS = [
  { name: translatable("Kitten"), wall_count: 16, deal: "winnable", opponent: "shortest_path" },
  { name: translatable("House cat"), wall_count: 8, deal: "easy", opponent: "shortest_path" },
  { name: translatable("Alley cat"), wall_count: 8, deal: "medium", opponent: "shortest_path" },
  { name: translatable("Wildcat"), wall_count: 12, deal: "winnable", opponent: "two_distance" },
  { name: translatable("Lynx"), wall_count: 8, deal: "easy", opponent: "two_distance" },
  { name: translatable("Leopard"), wall_count: 8, deal: "easy", opponent: "perfect" },
  { name: translatable("Panther"), wall_count: 8, deal: "winnable", opponent: "perfect" },
  { name: translatable("Tiger"), wall_count: 8, deal: "hard", opponent: "perfect" },
];

/**
 * The sizes on offer, as cells along a side, each with the number of walls that its board starts with.
 * @type {Record<string, number>}
 */
export const STARTING_WALLS = { 7: 11, 9: 9, 11: 8, 15: 10, 21: 20 };

/** A larger board can only be dealt at random. */
const MAX_WINNABLE_SIZE = 11;

/**
 * The opponents for each side that the player can take. The first is the default.
 * @type {Record<string, Record<string, string>>}
 */
export const OPPONENTS = {
  catcher: {
    shortest_path: translatable("Classic cat"),
    wall_follower: translatable("Sleepy cat"),
    two_distance: translatable("Sly cat"),
    perfect: translatable("Perfect cat"),
  },
  cat: { greedy: translatable("Greedy catcher"), perfect: translatable("Perfect catcher") },
  both: {},
};

/**
 * Changes some choices, and keeps the opponent one that suits the side.
 * @param {Setup} setup
 * @param {Partial<Setup>} changes
 * @returns {Setup}
 */
export function changeSetup(setup, changes) {
  const changed = { ...setup, ...changes };
  const opponents = Object.keys(OPPONENTS[changed.side]);
  if (opponents.includes(changed.opponent)) return changed;
  return { ...changed, opponent: opponents[0] ?? "" };
}

/**
 * @param {Setup} setup
 * @returns {number | undefined} Nothing if the player sets each option.
 */
export function levelOf({ side, level }) {
  return side === "catcher" && level !== CUSTOM_LEVEL ? Number(level) : undefined;
}

/**
 * The request body for a new session.
 * @param {Setup} setup
 * @returns {object}
 */
export function requestFor(setup) {
  const level = levelOf(setup);
  if (level) {
    const { wall_count, deal, opponent } = LEVELS[level - 1];
    return { wall_count, deal, opponent };
  }

  const size = Number(setup.size);
  return {
    rows: size,
    cols: size,
    wall_count: STARTING_WALLS[size],
    deal: size <= MAX_WINNABLE_SIZE ? "winnable" : "random",
    play_as: setup.side,
    opponent: setup.opponent || null,
    win_rule: setup.winRule,
  };
}

/**
 * The request body for a game with a friend.
 * @param {Schemas["Side"]} friendsSide
 * @param {boolean} hasClock
 * @param {Schemas["GameRecord"]} [start] The board to play on. Without it, a new one is dealt.
 * @returns {object}
 */
export function friendRequest(friendsSide, hasClock, start) {
  const board = start ?? { deal: "winnable" };
  const clock = hasClock ? { initial_ms: 180_000, increment_ms: 5000 } : null;
  return { ...board, play_as: "both", opponent: null, invite: friendsSide, clock };
}

// The rules of the heaps in a sum, as far as the page needs them to check the player's move.

/** An entry such as "powers-of-2", with any dash that the server reads. */
const POWERS = /powers.of.(\d+)/g;

/**
 * Whether a heap's rule allows a move. The server has already checked that the rule is valid.
 * @param {string} rule Such as "nim", "bash:3" or "0.137".
 * @param {bigint} size The heap's size before the move.
 * @param {bigint} take
 * @param {bigint[]} parts The sizes of the heaps that are left: none, one or two.
 * @returns {boolean}
 */
export function ruleAllows(rule, size, take, parts) {
  const [name, argument = ""] = rule.split(":");
  const onlyTakes = take > 0n && parts.length < 2;
  const onlySplits = take === 0n && parts.length === 2;
  switch (name) {
    case "nim":
      return onlyTakes;
    case "half":
      return onlyTakes && 2n * take <= size;
    case "fraction":
      return onlyTakes && readRanges(argument)[0]?.min * take <= size;
    case "lasker":
      return onlyTakes || onlySplits;
    case "grundy":
      return onlySplits && parts[0] !== parts[1];
    case "bash":
      return onlyTakes && take <= readRanges(argument)[0]?.min;
    case "subtraction":
      return onlyTakes && setHolds(argument, take);
    case "kayles":
      return octalCodeAllows("0.77", take, parts.length);
    case "dawson":
      return octalCodeAllows("0.137", take, parts.length);
    default:
      return octalCodeAllows(name, take, parts.length);
  }
}

/**
 * Whether a subtraction set holds the number `take`.
 * @param {string} set Such as "1,3,5-9" or "1,primes,powers-of-2".
 * @param {bigint} take
 */
function setHolds(set, take) {
  const bases = [...set.matchAll(POWERS)].map(([, base]) => BigInt(base));
  const ranges = readRanges(set.replaceAll(POWERS, ""));
  return (
    ranges.some(({ min, max }) => min <= take && take <= max) ||
    bases.some((base) => isPowerOf(base, take)) ||
    (set.includes("primes") && isPrime(Number(take))) ||
    (set.includes("squares") && Number.isInteger(Math.sqrt(Number(take)))) ||
    (set.includes("fibonacci") && isFibonacciNumber(take))
  );
}

/**
 * @param {bigint} base At least 2.
 * @param {bigint} number
 */
function isPowerOf(base, number) {
  let power = 1n;
  while (power < number) power *= base;
  return power === number;
}

/** @param {number} number A take from a heap that the server has a table for, and so a few million at most. */
function isPrime(number) {
  for (let divisor = 2; divisor * divisor <= number; divisor++) {
    if (number % divisor === 0) return false;
  }
  return number >= 2;
}

/** @param {bigint} number */
function isFibonacciNumber(number) {
  let [current, next] = [1n, 2n];
  while (current < number) [current, next] = [next, current + next];
  return current === number;
}

/**
 * Reads a set of numbers such as "1,3,5-9". A single number is a range from itself to itself.
 * @param {string} text
 */
function readRanges(text) {
  const matches = [...text.matchAll(/(\d+)(?:[-–—−~](\d+))?/g)];
  return matches.map(([, min, max]) => ({ min: BigInt(min), max: BigInt(max ?? min) }));
}

/**
 * In an octal code, the digit at place `n` after the point is about moves that take `n` stones. Its bit `k`
 * is set if such a move may leave `k` heaps. The digit before the point is about moves that take none.
 * @param {string} code Such as "0.137" or ".137".
 * @param {bigint} take
 * @param {number} heapsLeft
 */
function octalCodeAllows(code, take, heapsLeft) {
  const fullCode = code.startsWith(".") ? `0${code}` : code;
  const digits = fullCode.replace(".", "");
  const digit = Number(digits[Number(take)] ?? 0);
  return (digit & (1 << heapsLeft)) !== 0;
}

// Finds a curve for each line of a drawing, so that it keeps clear of the nodes and of the other lines.

/** @typedef {[x: number, y: number]} Point In CSS pixels. */

export const NODE_RADIUS = 15;

/** The distance between the points that make up a curve. */
const POINT_SPACING = 4;

/** Lines that come this close are hard to tell apart, and to tap. */
const CLEARANCE = 8;

/** How far the middle of a line may bulge to either side. Where several will do, the first is taken. */
const BULGES = [0, 20, -20, 36, -36, 54, -54, 72, -72, 90, -90, 120, -120];

const LOOP_RADII = [17, 28, 39, 50];

/** Running through a node is this much worse than running beside another line. */
const NODE_PENALTY = 20;

/** Two lines may cross, and may meet at a node. So this many points of a curve may be crowded. */
const TOLERATED_POINTS = 4;

/**
 * @param {number[][]} pairs The two nodes of each line.
 * @param {Map<number, Point>} centres
 * @returns {Point[][]} Each curve runs from the rim of one node to the rim of the other.
 */
export function createCurves(pairs, centres) {
  const lines = pairs.map((pair, index) => {
    /** @type {Point[]} */
    const [from, to] = pair.map((node) => centres.get(node) ?? [0, 0]);
    return { index, from, to };
  });
  // Short lines are drawn first, so that they stay straight.
  lines.sort((one, other) => distance(one.from, one.to) - distance(other.from, other.to));

  /** The squares of a grid that the curves so far pass through or by. */
  const takenSquares = new Set();
  /** @type {Point[][]} */
  const curves = [];
  for (const { index, from, to } of lines) {
    const candidates =
      from === to
        ? LOOP_RADII.map((radius) => loop(from, radius))
        : BULGES.map((bulge) => arc(from, to, bulge));
    const otherNodes = [...centres.values()].filter((centre) => centre !== from && centre !== to);
    const penalties = candidates.map((curve) => penalty(curve, otherNodes, takenSquares));
    curves[index] = candidates[penalties.indexOf(Math.min(...penalties))];
    for (const square of curves[index].flatMap(squaresAround)) takenSquares.add(square);
  }
  return curves;
}

/**
 * @param {Point} one
 * @param {Point} other
 */
export function distance(one, other) {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

/**
 * @param {Point[]} curve
 * @param {Point[]} nodes
 * @param {Set<string>} takenSquares
 */
function penalty(curve, nodes, takenSquares) {
  const crowded = curve.filter((point) => takenSquares.has(squareOf(point)));
  const hitNodes = nodes.filter((node) =>
    curve.some((point) => distance(point, node) < NODE_RADIUS + CLEARANCE),
  );
  return Math.max(0, crowded.length - TOLERATED_POINTS) + NODE_PENALTY * hitNodes.length;
}

/** @param {Point} point */
function squareOf([x, y]) {
  return `${Math.round(x / POINT_SPACING)} ${Math.round(y / POINT_SPACING)}`;
}

/** @param {Point} point */
function squaresAround([x, y]) {
  const offsets = [-CLEARANCE, -CLEARANCE / 2, 0, CLEARANCE / 2, CLEARANCE];
  return offsets.flatMap((dx) => offsets.map((dy) => squareOf([x + dx, y + dy])));
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} bulge
 * @returns {Point[]}
 */
function arc(from, to, bulge) {
  const dx = to[0] - from[0];
  const dy = to[1] - from[1];
  const length = distance(from, to);
  const points = sample(Math.hypot(length, 2.5 * bulge), (share) => {
    // The offset is at a right angle to the line. It follows a parabola that peaks at `bulge`.
    const offset = (4 * share * (1 - share) * bulge) / length;
    return [from[0] + share * dx + offset * dy, from[1] + share * dy - offset * dx];
  });
  return points.filter((point) => Math.min(distance(point, from), distance(point, to)) >= NODE_RADIUS);
}

/**
 * A line from a node to itself, which is a circle to its left.
 * @param {Point} centre
 * @param {number} radius
 * @returns {Point[]}
 */
function loop(centre, radius) {
  const points = sample(2 * Math.PI * radius, (share) => {
    const angle = 2 * Math.PI * share;
    return [centre[0] - radius * (1 - Math.cos(angle)), centre[1] - radius * Math.sin(angle)];
  });
  return points.filter((point) => distance(point, centre) >= NODE_RADIUS);
}

/**
 * @param {number} length The curve's rough length.
 * @param {(share: number) => Point} pointAt Gives the point at a share of the way, from 0 to 1.
 */
function sample(length, pointAt) {
  const count = Math.ceil(length / POINT_SPACING);
  return Array.from({ length: count + 1 }, (_, index) => pointAt(index / count));
}

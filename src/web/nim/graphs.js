// Drawing graphs and Hackenbush, and choosing a move in them: from a list, or with a tap on its line.

import { html, setOptions, svg } from "../dom.js";
import { t } from "../language.js";
import { InputError } from "./reading.js";

/** @import { Chooser, Position } from "./games.js" */
/** @typedef {[number, number]} Point */
/** @typedef {{ ends: number[], move?: { name: string, play: () => Position } }} Line */

/** More would make a tangle. */
const MAX_DRAWN = 80;
const [COLUMN, LAYER, RADIUS] = [70, 70, 15];

/** The nodes that can be reached from `first`, by their distance. @param {number[]} first @param {number[][]} arrows @returns {number[][]} */
function layersFrom(first, arrows) {
  const [seen, layers] = [new Set(first), [[...new Set(first)]]];
  /** @type {Map<number, number[]>} */
  const targets = new Map();
  for (const [from, to] of arrows) (targets.get(from) ?? targets.set(from, []).get(from))?.push(to);
  for (const layer of layers) {
    const next = layer
      .flatMap((node) => targets.get(node) ?? [])
      .filter((node) => !seen.has(node) && seen.add(node));
    if (next.length > 0) layers.push(next);
  }
  return layers;
}

/** @param {number[][]} edges @returns {number[][]} */
const bothWays = (edges) =>
  edges.flatMap(([one, other]) => [
    [one, other],
    [other, one],
  ]);

/** @param {Position} position @returns {Chooser} */
export function graphChooser(position) {
  /** @type {{ moves: number[][], tokens: number[] }} */
  const { moves, tokens } = /** @type {any} */ (position);
  const arrows = moves.flatMap((targets, from) => [...new Set(targets)].map((to) => [from, to]));
  const lines = arrows.map(([from, to]) => {
    const play = () => ({ moves, tokens: tokens.with(tokens.indexOf(from), to) });
    return {
      ends: [from, to],
      move: tokens.includes(from) ? { name: t("From node {} to node {}", from, to), play } : undefined,
    };
  });
  // The picture starts at the nodes that no arrow leads to, and at one of each cycle that those do not reach. So it stays
  // the same while the tokens move.
  const [all, entered] = [moves.map((_, node) => node), new Set(arrows.map(([, to]) => to))];
  const roots = all.filter((node) => !entered.has(node));
  for (const node of all.slice(0, MAX_DRAWN)) {
    if (!layersFrom(roots, arrows.slice(0, MAX_DRAWN)).flat().includes(node)) roots.push(node);
  }
  return chooser(lines, layersFrom(roots, arrows), (node) => tokens.filter((token) => token === node).length);
}

/** The last picture that was laid out. Its nodes keep their places while edges are only cut. */
let laidOut = { names: new Set([""]), layers: [[0]] };

/** @param {Position} position @returns {Chooser} */
export function hackenbushChooser(position) {
  /** @type {{ edges: number[][], ground: number[] }} */
  const { edges, ground } = /** @type {any} */ (position);
  const lines = edges.map((ends, index) => {
    const play = () => {
      const left = edges.toSpliced(index, 1);
      const standing = new Set(layersFrom(ground, bothWays(left)).flat());
      return { edges: left.filter(([end]) => standing.has(end)), ground };
    };
    return { ends, move: { name: t("Cut {}-{}", ends[0], ends[1]), play } };
  });
  const names = [`ground ${ground}`, ...edges.map(String)];
  if (!names.every((name) => laidOut.names.has(name)))
    laidOut = { names: new Set(names), layers: layersFrom(ground, bothWays(edges)).toReversed() };
  return chooser(lines, laidOut.layers);
}

/**
 * @param {Line[]} lines @param {number[][]} layers from the top down
 * @param {(node: number) => number} [tokensOn] in a graph of arrows. Without it, the last layer is the ground
 * @returns {Chooser}
 */
function chooser(lines, layers, tokensOn) {
  const select = html("select");
  setOptions(
    select,
    Object.fromEntries(lines.flatMap(({ move }, index) => (move ? [[index, move.name]] : []))),
  );
  select.prepend(html("option", { value: "" }, t("Choose…")));
  select.value = "";
  /** @type {Element[]} */
  const parts = [html("label", { class: "field" }, t("Move"), select)];
  if (lines.length <= MAX_DRAWN && layers.flat().length <= MAX_DRAWN)
    parts.push(drawing(lines, layers, select, tokensOn));
  function chosen() {
    const move = select.value && lines[Number(select.value)].move;
    if (!move) throw new InputError(t("Choose a move first."));
    return move.play();
  }
  return { parts, chosen };
}

/** @param {Line[]} lines @param {number[][]} layers @param {HTMLSelectElement} select @param {(node: number) => number} [tokensOn] @returns {Element} */
function drawing(lines, layers, select, tokensOn) {
  const [width, height] = [
    COLUMN * Math.max(3, ...layers.map((layer) => layer.length + 1)),
    LAYER * layers.length + RADIUS,
  ];
  /** @type {Map<number, Point>} */
  const points = new Map(
    layers.flatMap((layer, row) =>
      layer.map((node, index) => [node, [(width * (index + 1)) / (layer.length + 1), LAYER * (row + 0.7)]]),
    ),
  );
  const paths = lines.map(({ ends, move }, index) => {
    const twins = lines
      .slice(0, index)
      .filter((other) => String(other.ends.toSorted()) === String(ends.toSorted())).length;
    const [from, to] = (tokensOn ? ends : ends.toSorted()).map((node) => points.get(node) ?? [0, 0]);
    const d = curve(from, to, twins);
    const path = svg(
      "g",
      { class: move ? "line playable" : "line" },
      svg("path", { d, class: "reach" }),
      svg("path", { d, ...(tokensOn && { "marker-end": "url(#head)" }) }),
    );
    if (move) path.addEventListener("click", () => mark((select.value = String(index))));
    return path;
  });
  const mark = (/** @type {string} */ chosen) =>
    paths.forEach((path, index) => path.classList.toggle("chosen", String(index) === chosen));
  select.addEventListener("change", () => mark(select.value));
  const standing = new Set([
    ...lines.flatMap(({ ends }) => ends),
    ...(tokensOn ? points.keys() : layers[layers.length - 1]),
  ]);
  const discs = [...points]
    .filter(([node]) => standing.has(node))
    .map(([node, [x, y]]) => {
      const count = tokensOn?.(node) ?? 0;
      const badge = count > 1 ? [svg("text", { class: "count", x: 24, y: -12 }, `×${count}`)] : [];
      return svg(
        "g",
        { class: count > 0 ? "node token" : "node", transform: `translate(${x} ${y})` },
        svg("circle", { r: RADIUS }),
        svg("text", { y: 4 }, String(node)),
        ...badge,
      );
    });
  const head = svg(
    "marker",
    { id: "head", viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 4, markerHeight: 4, orient: "auto" },
    svg("path", { d: "M0 0 8 4 0 8Z" }),
  );
  const ground = svg("rect", { class: "ground", y: LAYER * (layers.length - 0.3), width, height: LAYER });
  return svg(
    "svg",
    {
      class: "drawing",
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": t("The position as a picture"),
    },
    tokensOn ? head : ground,
    ...paths,
    ...discs,
  );
}

/** From rim to rim. It bends if it could run through a node, or along one of its `twins`. @param {number[]} from @param {number[]} to @param {number} twins @returns {string} */
function curve([x1, y1], [x2, y2], twins) {
  const length = Math.hypot(x2 - x1, y2 - y1);
  if (length === 0)
    return `M${x1 - 8} ${y1 - 13}c${-22 - 8 * twins} ${-36 - 8 * twins} ${38 + 8 * twins} ${-36 - 8 * twins} 16 0`;
  const bend = (Math.abs(y2 - y1) < 1.5 * LAYER && y1 !== y2 ? 0 : 20 + length / 4) + 30 * twins;
  const middle = [(x1 + x2) / 2 + (bend * (y2 - y1)) / length, (y1 + y2) / 2 - (bend * (x2 - x1)) / length];
  const rim = (/** @type {number} */ x, /** @type {number} */ y) => {
    const scale = RADIUS / Math.hypot(middle[0] - x, middle[1] - y);
    return [x + (middle[0] - x) * scale, y + (middle[1] - y) * scale];
  };
  return `M${rim(x1, y1)}Q${middle} ${rim(x2, y2)}`;
}

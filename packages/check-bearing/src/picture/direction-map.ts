import { Graph, layout } from '@dagrejs/dagre';
import type { Direction } from '@skf/core/compass/compass';
import { linksOf, type Link } from '@skf/core/compass/direction-links';
import { groupBy } from '../group-by';

export const boxSize = { width: 188, height: 62 };
const pageWidth = 1120;

/** Past this, a layout takes many seconds and shows nothing but lines. */
const linkLimit = 400;

/** Directions that are linked to each other, laid out. Positions are the top left corners of their boxes. */
export interface Island {
  width: number;
  height: number;
  boxes: { id: string; x: number; y: number }[];
  lines: (Link & { path: string })[];
}

export interface DirectionMap {
  islands: Island[];
  /** The ids on no island. */
  alone: string[];
  undrawnLinks: number;
}

interface Point {
  x: number;
  y: number;
}

export function mapOf(directions: Direction[]): DirectionMap {
  const links = linksOf(directions);
  const groups = connected(links);
  const drawn = groups.filter((group) => group.length <= linkLimit).sort((a, b) => b.length - a.length);
  const islands = drawn.map((group) => {
    const across = layOut(group, 'LR');
    const down = across.width > pageWidth ? layOut(group, 'TB') : across;
    return down.width < across.width ? down : across;
  });
  const placed = new Set(islands.flatMap(({ boxes }) => boxes.map(({ id }) => id)));
  const alone = directions.map(({ id }) => id).filter((id) => !placed.has(id));
  return { islands, alone, undrawnLinks: links.length - drawn.flat().length };
}

function connected(links: Link[]): Link[][] {
  const leaders = new Map<string, string>();
  const leaderOf = (id: string): string => (leaders.has(id) ? leaderOf(leaders.get(id) ?? id) : id);
  for (const { from, to } of links)
    if (leaderOf(from) !== leaderOf(to)) leaders.set(leaderOf(to), leaderOf(from));
  return [...groupBy(links, ({ from }) => leaderOf(from)).values()];
}

function layOut(links: Link[], rankdir: 'LR' | 'TB'): Island {
  const ids = [...new Set(links.flatMap(({ from, to }) => [from, to]))];
  // The graph keeps its nodes in plain objects, where an id such as "constructor" is taken already.
  const node = (id: string) => `n${ids.indexOf(id)}`;
  const graph = new Graph({ multigraph: true });
  graph.setGraph({ rankdir, nodesep: 12, edgesep: 10, ranksep: 44, marginx: 2, marginy: 2 });
  for (const id of ids) graph.setNode(node(id), { ...boxSize });
  for (const { from, to, kind } of links) graph.setEdge(node(from), node(to), {}, kind);
  layout(graph);

  const { width, height } = graph.graph() as { width: number; height: number };
  const centreOf = (id: string) => graph.node(node(id)) as Point;
  const [along, reach] =
    rankdir === 'LR' ? (['x', boxSize.width / 2] as const) : (['y', boxSize.height / 2] as const);
  /** The middle of the side that faces the other box. */
  const sideOf = (id: string, other: string): Point => {
    const { x, y, [along]: here } = centreOf(id);
    return { x, y, [along]: here + Math.sign(centreOf(other)[along] - here) * reach };
  };
  return {
    width: Math.ceil(width),
    height: Math.ceil(height),
    boxes: ids.map((id) => ({
      id,
      x: Math.round(centreOf(id).x - boxSize.width / 2),
      y: Math.round(centreOf(id).y - boxSize.height / 2),
    })),
    lines: links.map((link) => {
      const { from, to, kind } = link;
      const { points } = graph.edge(node(from), node(to), kind) as { points: Point[] };
      // Every second bend is in a row of boxes, where the layout has kept a gap for the line.
      const gaps = points.slice(1, -1).filter((_, index) => index % 2 === 1);
      const [start, end] = [sideOf(from, to), sideOf(to, from)];
      const step = Math.sign(end[along] - start[along]) * reach;
      const passes = gaps.flatMap((gap) =>
        [-step, step].map((offset) => ({ ...gap, [along]: gap[along] + offset })),
      );
      return { ...link, path: curveThrough([start, ...passes, end], along) };
    }),
  };
}

/** It leaves and reaches each point in the direction of the layout. */
function curveThrough(points: Point[], along: 'x' | 'y'): string {
  const at = ({ x, y }: Point) => `${Math.round(x)} ${Math.round(y)}`;
  return points
    .map((point, index) => {
      const previous = points[index - 1];
      if (!previous) return `M${at(point)}`;
      const middle = (previous[along] + point[along]) / 2;
      return `C${at({ ...previous, [along]: middle })} ${at({ ...point, [along]: middle })} ${at(point)}`;
    })
    .join('');
}

import { Graph, layout } from '@dagrejs/dagre';
import type { Direction } from '@skf/core/compass/compass';
import { idsOn, islandsOf, linksOf, type Link } from '@skf/core/compass/direction-links';

export const boxHeight = 62;
const pageWidth = 1120;

interface Style {
  rankdir: 'LR' | 'TB';
  align?: 'UL' | 'DR';
  boxWidth: number;
}

/** The easiest to read first. */
const styles: Style[] = [
  { rankdir: 'LR', boxWidth: 300 },
  { rankdir: 'LR', boxWidth: 180 },
  { rankdir: 'TB', boxWidth: 180 },
  { rankdir: 'TB', boxWidth: 180, align: 'UL' },
  { rankdir: 'TB', boxWidth: 180, align: 'DR' },
];

/** Past this, a layout takes many seconds and shows nothing but lines. */
const linkLimit = 400;

/** Directions that are linked to each other, laid out. Positions are the top left corners of their boxes. */
export interface Island {
  width: number;
  height: number;
  boxWidth: number;
  /** Below 1 where it is shrunk to fit, as far as its text stays legible. */
  zoom: number;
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
  const drawn = islandsOf(links).filter((island) => island.length <= linkLimit);
  const placed = new Set(idsOn(drawn.flat()));
  const alone = directions.map(({ id }) => id).filter((id) => !placed.has(id));
  return { islands: drawn.map(fittingLayout), alone, undrawnLinks: links.length - drawn.flat().length };
}

/** The first style that fits the page, or else the narrowest. */
function fittingLayout(links: Link[]): Island {
  const tried: Island[] = [];
  for (const style of links.length > 100 ? styles.slice(1, 3) : styles) {
    const island = layOut(links, style);
    if (island.zoom === 1) return island;
    tried.push(island);
  }
  return tried.reduce((best, island) => (island.width < best.width ? island : best));
}

function layOut(links: Link[], { boxWidth, ...flow }: Style): Island {
  const ids = idsOn(links);
  // The graph keeps its nodes in plain objects, where an id such as "constructor" is taken already.
  const node = (id: string) => `n${ids.indexOf(id)}`;
  const graph = new Graph({ multigraph: true });
  graph.setGraph({ ...flow, nodesep: 12, edgesep: 10, ranksep: 44 });
  for (const id of ids) graph.setNode(node(id), { width: boxWidth, height: boxHeight });
  // The layout's size takes in only the lines that have a label.
  for (const { from, to, kind } of links)
    graph.setEdge(node(from), node(to), { width: 1, height: 1, labelpos: 'c' }, kind);
  layout(graph);

  const { width, height } = graph.graph() as { width: number; height: number };
  const centreOf = (id: string) => graph.node(node(id)) as Point;
  const [along, reach] =
    flow.rankdir === 'LR' ? (['x', boxWidth / 2] as const) : (['y', boxHeight / 2] as const);
  const pathOf = ({ from, to, kind }: Link) => {
    const step = Math.sign(centreOf(to)[along] - centreOf(from)[along]) * reach;
    const moved = (point: Point, by: number) => ({ ...point, [along]: point[along] + by });
    const { points } = graph.edge(node(from), node(to), kind) as { points: Point[] };
    // Every second bend is in a row of boxes, where the layout has kept a gap for the line.
    const gaps = points.slice(1, -1).filter((_, index) => index % 2 === 1);
    const passes = gaps.flatMap((gap) => [moved(gap, -step), moved(gap, step)]);
    return curveThrough([moved(centreOf(from), step), ...passes, moved(centreOf(to), -step)], along);
  };
  return {
    ...{ width: Math.ceil(width), height: Math.ceil(height), boxWidth },
    zoom: Math.min(1, Math.max(0.65, Math.floor((100 * pageWidth) / width) / 100)),
    boxes: ids.map((id) => ({
      id,
      x: Math.round(centreOf(id).x - boxWidth / 2),
      y: Math.round(centreOf(id).y - boxHeight / 2),
    })),
    lines: links.map((link) => ({ ...link, path: pathOf(link) })),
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

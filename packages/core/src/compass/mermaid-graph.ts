import { oneLine, truncate } from '../safe-text';
import type { Direction, Priority } from './compass';
import { idsOn, islandsOf, linksOf, type Link } from './direction-links';

const arrows = { needs: '-->', enables: '-.->', conflicts: 'x--x' };

// Borders only: a fill that suits a light theme hides the text of a dark one.
const borders: Record<Priority, string> = {
  high: 'stroke-width:4px',
  medium: 'stroke-width:2px',
  low: 'stroke-width:1px',
  exploratory: 'stroke-width:1px,stroke-dasharray:4 3',
};

const perRow = 4;

/** Mermaid reads HTML, Markdown, icons, maths and even "direction LR" in a label, so all but words become entity codes. */
const label = (text: string) =>
  truncate(oneLine(text), 100).replace(
    /[^\p{L}\p{M}\p{N} ,'/-]|(?<=direction) /gu,
    (sign) => `#${sign.codePointAt(0)};`,
  );

/** A page shrinks a wide graph until nobody can read it, so one that is more deep than broad runs downward. */
function isLongChain(links: Link[]): boolean {
  const onward = new Map<string, string[]>();
  for (const { from, to } of links) if (!onward.get(from)?.push(to)) onward.set(from, [to]);
  const depths = new Map<string, number>();
  const depthOf = (id: string): number => {
    // Set first, so that a cycle ends.
    if (!depths.has(id)) depths.set(id, 0).set(id, 1 + Math.max(0, ...(onward.get(id) ?? []).map(depthOf)));
    return depths.get(id) ?? 0;
  };
  const depth = Math.max(...idsOn(links).map(depthOf));
  return depth > 6 && depth * depth > 2 * depths.size;
}

/** One graph of all the directions, but for any long chain, which gets its own. */
export function mermaidGraphs(directions: Direction[]): string[] {
  const islands = islandsOf(linksOf(directions));
  const chains = islands.filter(isLongChain);
  const among = (links: Link[]) => {
    const ids = new Set(idsOn(links));
    return directions.filter(({ id }) => ids.has(id));
  };
  const chained = among(chains.flat());
  const rest = directions.filter((direction) => !chained.includes(direction));
  const links = islands.filter((island) => !chains.includes(island)).flat();
  return [
    ...chains.map((chain) => flowchart('TB', among(chain), chain)),
    ...(rest.length > 0 ? [flowchart('LR', rest, links)] : []),
  ];
}

function flowchart(flow: 'LR' | 'TB', directions: Direction[], links: Link[]): string {
  const nodes = new Map(directions.map(({ id }, index) => [id, `d${index + 1}`]));
  const linked = new Set(idsOn(links));
  const alone = directions.filter(({ id }) => !linked.has(id)).map(({ id }) => nodes.get(id));
  // Invisible links set the unlinked directions in rows, where Mermaid would stack them in one tall column.
  const rows = Array.from({ length: Math.ceil(alone.length / perRow) }, (_, row) =>
    alone.slice(row * perRow, (row + 1) * perRow),
  );
  const used = new Set(directions.map(({ priority }) => priority));
  return [
    `flowchart ${flow}`,
    ...directions.map(
      ({ id, name, priority }) => `${nodes.get(id)}("${label(`${id} ${name}`)}"):::${priority}`,
    ),
    ...links.map(({ from, to, kind }) => `${nodes.get(from)} ${arrows[kind]} ${nodes.get(to)}`),
    ...rows.filter((row) => row.length > 1).map((row) => row.join(' ~~~ ')),
    ...[...used].map((priority) => `classDef ${priority} ${borders[priority]}`),
  ].join('\n  ');
}

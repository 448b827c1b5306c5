import { oneLine, truncate } from '../safe-text';
import type { Direction, Priority } from './compass';
import { linksOf } from './direction-links';

const arrows = { needs: '-->', enables: '-.->', conflicts: 'x--x' };

// Borders only: a fill that suits a light theme hides the text of a dark one.
const borders: Record<Priority, string> = {
  high: 'stroke-width:4px',
  medium: 'stroke-width:2px',
  low: 'stroke-width:1px',
  exploratory: 'stroke-width:1px,stroke-dasharray:4 3',
};

const perRow = 4;

/** Mermaid reads HTML, Markdown, icons and maths in a label, so all but words become its entity codes. */
const label = (text: string) =>
  truncate(oneLine(text), 60).replace(/[^\p{L}\p{M}\p{N} ,.'/-]/gu, (sign) => `#${sign.codePointAt(0)};`);

export function mermaidGraph(directions: Direction[]): string {
  const nodes = new Map(directions.map(({ id }, index) => [id, `d${index + 1}`]));
  const links = linksOf(directions);
  const linked = new Set(links.flatMap(({ from, to }) => [from, to]));
  const alone = directions.filter(({ id }) => !linked.has(id)).map(({ id }) => nodes.get(id));
  // Invisible links set the unlinked directions in rows, where Mermaid would stack them in one tall column.
  const rows = Array.from({ length: Math.ceil(alone.length / perRow) }, (_, row) =>
    alone.slice(row * perRow, (row + 1) * perRow),
  );
  const used = new Set(directions.map(({ priority }) => priority));
  return [
    'flowchart LR',
    ...directions.map(
      ({ id, name, priority }) => `${nodes.get(id)}("${label(`${id} ${name}`)}"):::${priority}`,
    ),
    ...links.map(({ from, to, kind }) => `${nodes.get(from)} ${arrows[kind]} ${nodes.get(to)}`),
    ...rows.filter((row) => row.length > 1).map((row) => row.join(' ~~~ ')),
    ...[...used].map((priority) => `classDef ${priority} ${borders[priority]}`),
  ].join('\n  ');
}

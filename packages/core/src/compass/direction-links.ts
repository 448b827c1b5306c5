import type { Direction } from './compass';

/** `to` needs `from`, `from` enables `to`, or the two conflict. */
export interface Link {
  from: string;
  to: string;
  kind: 'needs' | 'enables' | 'conflicts';
}

/** Each link once, though a compass often states it from both ends. */
export function linksOf(
  directions: Pick<Direction, 'id' | 'dependencies' | 'enables' | 'conflicts'>[],
): Link[] {
  const stated = [
    ...directions.flatMap(({ id, dependencies }) =>
      dependencies.map((from): Link => ({ from, to: id, kind: 'needs' })),
    ),
    ...directions.flatMap(({ id, enables }) =>
      enables.map((to): Link => ({ from: id, to, kind: 'enables' })),
    ),
    ...directions.flatMap(({ id, conflicts }) =>
      conflicts.map((to): Link => ({ from: id, to, kind: 'conflicts' })),
    ),
  ];
  const known = new Set(directions.map(({ id }) => id));
  const links = new Map<string, Link>();
  for (const link of stated) {
    const { from, to, kind } = link;
    const key = JSON.stringify(kind === 'conflicts' ? [kind, ...[from, to].sort()] : [from, to]);
    if (from !== to && known.has(from) && known.has(to) && !links.has(key)) links.set(key, link);
  }
  return [...links.values()];
}

export const idsOn = (links: Link[]) => [...new Set(links.flatMap(({ from, to }) => [from, to]))];

/** The links in groups that share no direction, the largest first. */
export function islandsOf(links: Link[]): Link[][] {
  const leaders = new Map<string, string>();
  const leaderOf = (id: string): string => (leaders.has(id) ? leaderOf(leaders.get(id) ?? id) : id);
  for (const { from, to } of links)
    if (leaderOf(from) !== leaderOf(to)) leaders.set(leaderOf(to), leaderOf(from));
  const islands = new Map<string, Link[]>();
  for (const link of links)
    if (!islands.get(leaderOf(link.from))?.push(link)) islands.set(leaderOf(link.from), [link]);
  return [...islands.values()].sort((a, b) => b.length - a.length);
}

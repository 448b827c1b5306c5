import { openFile } from '@skf/code-reader/matching/open-file';
import { canRead } from '@skf/code-reader/matching/read-source';
import { matchersOf, type Direction, type Matcher } from '@skf/core/compass/compass';
import { pathTest } from '@skf/core/compass/scope';
import type { Snapshot } from '../../change';
import { readTexts, type FileVersion } from '../../git/files';
import { inScopeOf, matchInto, needsProjects, noProjects, type Match, type Matches } from '../../match-files';
import { withoutManagedSection } from '../../never-matched';
import { rankedBy } from '../proposal';

const keyOf = ({ path, blob }: FileVersion) => `${blob} ${path}`;

/** Matches each version once, and gives a function that gathers the matches of any of them. */
export async function matchVersions(snapshot: Snapshot, directions: Direction[], versions: FileVersion[]) {
  const workspace = directions.some(needsProjects) ? await snapshot.workspace() : noProjects;
  const groups = await Promise.all(
    directions.map(async (direction) => {
      const latest: Matches = new Map();
      const clues = matchersOf(direction).map(({ matcher }) => clueTo(matcher));
      return {
        latest,
        clues,
        inScope: inScopeOf(direction, workspace),
        match: await matchInto(latest, [direction], workspace),
      };
    }),
  );
  const wanted = [...new Map(versions.map((version) => [keyOf(version), version])).values()].filter(
    ({ path }) => !snapshot.ignores(path) && groups.some(({ inScope }) => inScope(path)),
  );
  const found = new Map<string, [Matcher, Match[]][]>();
  for await (const [version, text] of readTexts(snapshot.git, wanted)) {
    if (text === undefined) continue;
    const { path } = version;
    const interested = groups.filter(
      ({ inScope, clues }) => inScope(path) && clues.some((clue) => clue(path, text)),
    );
    if (interested.length === 0) continue;
    const file = await openFile(path, withoutManagedSection(path, text));
    const hits = interested.flatMap(({ match, latest }) => {
      match(file);
      return [...latest].flatMap(([matcher, matches]): [Matcher, Match[]][] =>
        matches.length > 0 ? [[matcher, matches.splice(0)]] : [],
      );
    });
    found.set(keyOf(version), hits);
    // Native syntax trees are freed only when the event loop turns.
    if (found.size % 50 === 0) await new Promise(setImmediate);
  }
  return (some: FileVersion[]): Matches => {
    const gathered: Matches = new Map();
    for (const [matcher, matches] of some.flatMap((version) => found.get(keyOf(version)) ?? [])) {
      const all = gathered.get(matcher) ?? [];
      for (const one of matches) all.push(one);
      gathered.set(matcher, all);
    }
    return gathered;
  };
}

/** A test that every file with a match passes. Most of a workspace fails it, and so is never parsed. */
function clueTo({ kind, value, names }: Matcher): (path: string, text: string) => boolean {
  if (kind === 'path') return pathTest(value);
  if (kind === 'dependsOn') return canRead;
  if (kind === 'code') return () => true;
  const literal = value.replace(/^node:|[*?{[(][^]*/g, '');
  const [word = ''] = rankedBy(literal.match(/[a-z\d]+/gi) ?? [], ({ length }) => length);
  if (kind !== 'import') return (_, text) => text.includes(word);
  // A path from the root also matches relative imports, which need not spell any of it.
  if (/^[^@].*\//.test(value)) return canRead;
  const quoted = new RegExp(`['"\`](node:)?${literal.replace(/\/$/, '').replace(/\W/g, '\\$&')}`);
  const bare = new RegExp(word, 'i');
  const takesName = (text: string) =>
    names?.some((name) => /^(\*|default)$/.test(name) || text.includes(name)) ?? true;
  return (path, text) =>
    canRead(path) && (/\.(pyi?|rs|toml|txt)$/.test(path) ? bare : quoted).test(text) && takesName(text);
}

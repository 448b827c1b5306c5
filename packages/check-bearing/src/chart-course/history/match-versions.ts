import { openFile } from '@skf/code-reader/matching/open-file';
import { matchersOf, type Direction, type Matcher } from '@skf/core/compass/compass';
import type { Snapshot } from '../../change';
import { readTexts, type FileVersion } from '../../git/files';
import { inScopeOf, matchInto, needsProjects, noProjects, type Match, type Matches } from '../../match-files';
import { withoutManagedSection } from '../../never-matched';
import { clueTo, glanceAt, mayHold } from './clues';

const keyOf = ({ path, blob }: FileVersion) => `${blob} ${path}`;

/** Matches each version once, and gives a function that gathers the matches of any of them. */
export async function matchVersions(snapshot: Snapshot, directions: Direction[], versions: FileVersion[]) {
  const workspace = directions.some(needsProjects) ? await snapshot.workspace() : noProjects;
  const groups = await Promise.all(
    directions.map(async (direction) => {
      const latest: Matches = new Map();
      const inScope = inScopeOf(direction, workspace);
      const clues = matchersOf(direction).map(({ matcher }) => ({
        inPath: mayHold(matcher),
        inText: clueTo(matcher, workspace),
      }));
      return {
        latest,
        cluesFor: (path: string) => (inScope(path) ? clues.filter(({ inPath }) => inPath(path)) : []),
        match: await matchInto(latest, [direction], workspace),
      };
    }),
  );
  const wanted = [...new Map(versions.map((version) => [keyOf(version), version])).values()].filter(
    ({ path }) => !snapshot.ignores(path) && groups.some(({ cluesFor }) => cluesFor(path).length > 0),
  );
  const found = new Map<string, [Matcher, Match[]][]>();
  for await (const [version, text] of readTexts(snapshot.git, wanted)) {
    if (text === undefined) continue;
    const { path } = version;
    const glance = glanceAt(path, text);
    const interested = groups.filter(({ cluesFor }) => cluesFor(path).some(({ inText }) => inText(glance)));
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

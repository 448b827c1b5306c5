import { groupBy } from '@skf/core/group-by';
import { isManifest } from '@skf/code-reader/matching/read-source';
import type { Match } from './match-files';

/** What is left of a matcher's matches on each side. The difference in length is its net change. */
export interface Leftover {
  base: Match[];
  head: Match[];
}

/** A line without what formatters change. */
const squeezed = ({ text }: Match) => text.replace(/[\s'"`,;(){}]+/g, '');

/** Past this many pairs, rewrapped lines are not compared one by one. */
const comparisonLimit = 250_000;

function cancel({ base, head }: Leftover, keyOf: (match: Match) => string): Leftover {
  if (base.length === 0 || head.length === 0) return { base, head };
  const waiting = groupBy(base.toReversed(), keyOf);
  const paired = new Set<Match | undefined>();
  const unpaired = head.filter((match) => {
    const partner = waiting.get(keyOf(match))?.pop();
    paired.add(partner);
    return !partner;
  });
  return { base: base.filter((match) => !paired.has(match)), head: unpaired };
}

/** When a line is wrapped or joined, the shorter form is part of the longer. */
function cancelRewrapped(leftover: Leftover, groupOf: (match: Match) => string): Leftover {
  if (leftover.base.length * leftover.head.length > comparisonLimit) return leftover;
  const waiting = leftover.base.map((match) => ({ match, group: groupOf(match), line: squeezed(match) }));
  const head = leftover.head.filter((match) => {
    const [group, line] = [groupOf(match), squeezed(match)];
    const index = waiting.findIndex(
      (other) => other.group === group && (other.line.includes(line) || line.includes(other.line)),
    );
    return index < 0 || !waiting.splice(index, 1);
  });
  return { base: waiting.map(({ match }) => match), head };
}

/**
 * Pairs each match in the base with the one that it became, the surest pairs first: the same line in the same
 * file, a line moved elsewhere, a line rewrapped, and last a line edited in place.
 */
export function pairOff(matches: Leftover, renames: Map<string, string>): Leftover {
  const oldNames = new Set(matches.base);
  const fileOf = (match: Match) => (oldNames.has(match) && renames.get(match.file)) || match.file;
  const inFile = (match: Match) => `${fileOf(match)}\0${match.key}`;
  let left = cancel(matches, (match) => `${inFile(match)}\0${squeezed(match)}`);
  left = cancel(left, (match) => `${match.key}\0${squeezed(match)}`);
  left = cancelRewrapped(cancelRewrapped(left, inFile), ({ key }) => key);
  return withoutFollowers(matches, cancel(left, inFile));
}

/** A dependency that only follows moved code into a manifest, or out of one, is part of the move. */
function withoutFollowers(all: Leftover, left: Leftover): Leftover {
  const movedInto = (manifest: string) => {
    const folder = manifest.slice(0, manifest.lastIndexOf('/') + 1);
    const count = (matches: Match[]) =>
      matches.filter(({ file }) => file.startsWith(folder) && !isManifest(file)).length;
    return count(all.head) - count(left.head) - (count(all.base) - count(left.base));
  };
  return {
    base: left.base.filter(({ file }) => !isManifest(file) || movedInto(file) >= 0),
    head: left.head.filter(({ file }) => !isManifest(file) || movedInto(file) <= 0),
  };
}

import { groupBy } from '@skf/core/group-by';
import { ruleKinds, type RuleKind } from '@skf/core/compass/compass';
import type { Impact } from '@skf/core/scoring';
import type { Snapshot } from '../change';
import { inScopeOf } from '../match-files';
import { committed, shortId, type Commit } from './history/commits';
import { replay } from './history/replay';
import { asDirection, rankedBy, type Proposal } from './proposal';

export interface Previewed extends Proposal {
  /** What `--accept` calls it. */
  key: string;
  /** For each rule that has matchers. `most` is the file with the most matches. */
  today: Partial<Record<RuleKind, { matches: number; files: number; most?: string }>>;
  /** How many commits were replayed, and those on which the rules had something to say, newest first. */
  replayed: number;
  verdicts: { commit: string; date?: string; subject: string; impact: Impact; explanation: string }[];
  warnings: string[];
}

/** Runs each proposal's rules as check-bearing would: on today's files, and on these commits. */
export async function preview(
  snapshot: Snapshot,
  commits: Commit[],
  proposals: Proposal[],
): Promise<Previewed[]> {
  const trails = await replay(
    snapshot,
    commits,
    proposals.map(({ direction }) => asDirection(direction)),
  );
  const [files, workspace] = await Promise.all([snapshot.files(), snapshot.workspace()]);
  return trails.map(({ direction, today, steps }, index) => {
    const proposal = proposals[index] as Proposal;
    const counts = ruleKinds
      .filter((rule) => direction.rules?.[rule].length)
      .map((rule) => {
        const byFile = rankedBy(
          groupBy(today[rule], ({ file }) => file).values(),
          (matches) => matches.length,
        );
        const first = byFile[0]?.[0];
        return [
          rule,
          { matches: today[rule].length, files: byFile.length, most: first && `${first.file}:${first.line}` },
        ] as const;
      });
    const inScope = inScopeOf(direction, workspace);
    const idle = counts.filter(
      ([rule, { matches }]) => matches === 0 && (rule === 'away' || rule === 'keep'),
    );
    return {
      key: keyOf(proposal),
      ...proposal,
      today: Object.fromEntries(counts),
      replayed: committed(commits).length,
      verdicts: steps
        .filter(({ commit, impact }) => commit.id && impact !== 'NEUTRAL')
        .map(({ commit, impact, explanation }) => ({
          commit: shortId(commit),
          date: commit.date,
          subject: commit.subject,
          impact,
          explanation,
        }))
        .reverse(),
      warnings: files.some(({ path }) => inScope(path))
        ? idle.map(([rule]) => `${rule} matches nothing today. Check its spelling.`)
        : ['The scope matches no file. Check its spelling.'],
    };
  });
}

/** From what it is about, so that a key means the same after another proposal is accepted. */
function keyOf({ kind, id, direction: { name, rules } }: Proposal): string {
  const [away] = rules.away ?? [];
  const leaving = away && `${away.value} ${kind === 'migration' ? (away.names?.[0] ?? '') : ''}`;
  const subject = id ?? leaving ?? /^Keep (\S+)/.exec(name)?.[1] ?? name;
  return `${kind} ${subject}`
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-')
    .replace(/-$/, '');
}

import type { Direction } from '@skf/core/compass/compass';
import type { NewMatcher } from '@skf/core/compass/matcher-flag';
import { nameTest } from '@skf/core/compass/scope';
import type { Commit } from './history/commits';
import type { Proposal } from './proposal';
import { proposeLeavingDeprecated } from './proposers/deprecated';
import { proposeLayering } from './proposers/layering';
import { proposeMigrations } from './proposers/migrations';
import { proposePortability } from './proposers/portability';
import { proposeOneLibraryPerJob } from './proposers/same-job';
import { proposeRules } from './proposers/signal-rules';
import type { Survey } from './survey/survey';
import { covers, usagesIn } from './survey/usage';

/** What history shows outranks what a table or a notice says about the same code. */
const proposers = [
  proposeMigrations,
  proposeOneLibraryPerJob,
  proposeLeavingDeprecated,
  proposeLayering,
  proposePortability,
];

/** Everything worth proposing that neither the compass nor an earlier proposal speaks of. */
export async function propose(survey: Survey, charted: Direction[], recent: Commit[]): Promise<Proposal[]> {
  const proposals = await proposeRules(survey, charted, recent);
  const stances = [
    ...charted.flatMap(({ rules }) => rules ?? []),
    ...proposals.map(({ direction }) => direction.rules),
  ];
  for (const proposer of proposers) {
    for (const proposal of await proposer(survey)) {
      const { rules } = proposal.direction;
      const isBanned = (matcher: NewMatcher) =>
        stances.some(({ scope = [], away = [], closes = [] }) => {
          const isSamePlace =
            !rules.scope ||
            scope.length === 0 ||
            rules.scope.every((entry) => entry.startsWith('!') || scope.includes(entry));
          return isSamePlace && [...away, ...closes].some((other) => includes(other, matcher));
        });
      const isWanted = (matcher: NewMatcher) =>
        stances.some(({ toward = [] }) => toward.some((other) => includes(other, matcher)));
      const against = [...(rules.away ?? []), ...(rules.closes ?? [])];
      const isDecided =
        proposal.kind === 'same-job' && against.some((matcher) => isWanted(matcher) || isBanned(matcher));
      const isSettled = isDecided || against.every(isBanned) || rules.toward?.some(isBanned);
      if (isSettled || charted.some(({ name }) => name === proposal.direction.name)) continue;
      proposals.push(proposal);
      stances.push(rules);
    }
  }
  return proposals;
}

const includes = (wide: NewMatcher, narrow: NewMatcher) =>
  usagesIn(narrow).every((usage) =>
    usagesIn(wide).some((other) => covers(other, usage) || nameTest(other)(usage)),
  );

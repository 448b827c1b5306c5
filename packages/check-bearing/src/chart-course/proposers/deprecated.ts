import { groupBy } from '@skf/core/group-by';
import { oneLine, truncate } from '@skf/core/safe-text';
import { counted } from '../../finding';
import { listed, rankedBy, type Proposal } from '../proposal';
import { deprecationsInUse, type Deprecation } from '../survey/deprecations';
import type { Survey } from '../survey/survey';
import { matchersFor, nameOf, type Usage } from '../survey/usage';

const mostProposals = 3;

/** One direction for each package or project whose deprecated names are in use, the most used first. */
export async function proposeLeavingDeprecated(survey: Survey): Promise<Proposal[]> {
  const byHome = groupBy(await deprecationsInUse(survey), ({ home }) => home);
  const names = rankedBy(byHome, ([, uses]) => filesOf(uses)).map(([home, uses]) => {
    const byUsage = rankedBy(
      groupBy(uses, ({ module, name }) => `${module}#${name}`),
      ([, some]) => filesOf(some),
    );
    const usages = byUsage.map(([usage]) => usage);
    const title = listed([...new Set(usages.flatMap((usage) => nameOf(usage) ?? []))], 2);
    const notices = byUsage
      .slice(0, 3)
      .map(([usage, some]) => noticeOf(nameOf(usage) ?? usage, filesOf(some), some[0]?.notice));
    return proposalOf(`Stop using deprecated ${title} (${home})`, usages, notices);
  });
  return [...deprecatedPackages(survey), ...names.slice(0, mostProposals)];
}

/** A notice about one version asks for an upgrade, which no rule can count. */
const isFarewell = (notice = '') =>
  /no longer|unmaintained|supersed|replaced|renamed|moved|instead|in favou?r|\buse\b/i.test(notice) &&
  !/versions?\b|\bup(grade|date)\b|\bv?\d+\.[\dx]|\bv\d|@\d/i.test(notice);

function deprecatedPackages({ dependencies, usersOf }: Survey): Proposal[] {
  const abandoned = dependencies.filter(
    ({ name, deprecated }) => isFarewell(deprecated) && usersOf(name).length > 0,
  );
  const names = [...new Set(abandoned.map(({ name }) => name))];
  const notices = abandoned
    .slice(0, 3)
    .map(({ name, deprecated }) => noticeOf(name, usersOf(name).length, deprecated));
  return names.length > 0 ? [proposalOf(`Stop using deprecated ${listed(names)}`, names, notices)] : [];
}

const filesOf = (uses: Deprecation[]) => new Set(uses.map(({ file }) => file)).size;

const noticeOf = (name: string, files: number, notice = '') =>
  `${name}, in ${counted(files, 'file')}, is deprecated${notice ? `: "${truncate(oneLine(notice), 140)}"` : '.'}`;

const proposalOf = (name: string, away: Usage[], evidence: string[]): Proposal => ({
  kind: 'deprecated',
  direction: {
    name,
    category: 'maintenance',
    priority: 'low',
    readiness: 'planned',
    rules: { away: matchersFor(away) },
  },
  evidence,
});

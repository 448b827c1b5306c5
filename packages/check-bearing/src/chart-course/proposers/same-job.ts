import { counted } from '../../finding';
import { listed, rankedBy, type Proposal } from '../proposal';
import { isTooling } from '../survey/file-roles';
import type { Survey, SurveyedFile } from '../survey/survey';
import { firstRecent } from '../survey/trends';
import { isKindOfFile, labelOf, matchersFor, wordOf, type Usage } from '../survey/usage';
import { jobs, type Library } from './jobs';

const mostProposals = 3;

/** Where several libraries do one job, the one in most files is kept. The clearest cases come first. */
export function proposeOneLibraryPerJob(survey: Survey): Proposal[] {
  const recentEdits = survey.history.slice(firstRecent(survey)).flatMap(({ edits }) => edits);
  const gainOf = ({ usages }: Library) => {
    const has = (used: Set<Usage>) => Number(usages.some((usage) => used.has(usage)));
    return recentEdits.reduce((sum, { before, after }) => sum + has(after) - has(before), 0);
  };
  const found = jobs.flatMap(({ job, libraries }) => {
    const used = libraries
      .map((library) => ({ ...library, files: filesUsing(library, survey) }))
      .filter(({ files }) => files.length > 0)
      .map((library) => ({ ...library, gain: gainOf(library) }));
    const [keeper, ...others] = rankedBy(used, ({ files, isRetired }) => (isRetired ? 0 : weightOf(files)));
    if (!keeper || keeper.isRetired || keeper.isIncumbent || others.length === 0) return [];
    // A library that is new, or spreads faster, may be where the team is going.
    const isNew = ({ gain, files }: typeof keeper) => gain >= files.length;
    const isRising = (other: typeof keeper) =>
      !other.isRetired && (other.gain > Math.max(keeper.gain, 0) || (isNew(other) && !isNew(keeper)));
    if (others.some(isRising)) return [];
    const present = ({ usages }: Library) => usages.filter((usage) => survey.usersOf(usage).length > 0);
    const counts = [keeper, ...others].map(
      ({ name, files }) => `${labelOf(name)} in ${counted(files.length, 'file')}`,
    );
    const retired = others.filter(({ isRetired }) => isRetired).map(({ name }) => labelOf(name));
    const proposal: Proposal = {
      kind: 'same-job',
      direction: {
        name: `Use ${labelOf(keeper.name)}, not ${listed(others.map(({ name }) => labelOf(name)))}`,
        description: `One way to do ${job}.`,
        category: 'dependencies',
        priority: 'low',
        readiness: 'partial',
        rules: { toward: matchersFor(present(keeper)), away: matchersFor(others.flatMap(present)) },
      },
      evidence: [
        `${others.length + 1} libraries are used for ${job}: ${listed(counts, 9)}.`,
        ...(retired.length > 0 ? [`Upstream has moved on from ${listed(retired)}.`] : []),
      ],
    };
    const lead = keeper.files.length / others.flatMap(({ files }) => files).length;
    return [{ proposal, clarity: retired.length > 0 ? 20 + lead : lead }];
  });
  return rankedBy(found, ({ clarity }) => clarity)
    .slice(0, mostProposals)
    .map(({ proposal }) => proposal);
}

/** An adapter, such as resolvers/yup/, exists to use its library, so it does not count. */
function filesUsing({ usages }: Library, { usersOf }: Survey): SurveyedFile[] {
  const files = usages.flatMap((usage) =>
    usersOf(usage).filter(({ path }) => {
      const place = isKindOfFile(usage) ? path.replace(/[^/]*$/, '') : path;
      return !wordOf(usage).test(place);
    }),
  );
  return [...new Set(files)];
}

/** A library that ships is harder to give up than one that only scripts and tests use. */
const weightOf = (files: SurveyedFile[]) =>
  files.reduce((sum, { path }) => sum + (isTooling(path) ? 1 : 3), 0);

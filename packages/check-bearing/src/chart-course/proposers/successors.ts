// A falling count alone is usually a refactoring or a deleted feature. These say what took the place of
// the thing that fell, from the surest sign to the weakest.
import { isBuiltin } from 'node:module';
import { rankedBy } from '../proposal';
import type { Survey } from '../survey/survey';
import { netSince, type Decline, type Trend } from '../survey/trends';
import {
  covers,
  isKindOfFile,
  labelOf,
  moduleOf,
  nameOf,
  packageOf,
  wordOf,
  type Usage,
} from '../survey/usage';
import { libraryOf, rivalsOf } from './jobs';

export interface Shift {
  from: Decline;
  /** Absent where it is being retired with nothing in its place. */
  to?: Trend;
  /** The files that traded one for the other. */
  swaps: number;
  commits: number[];
}

export interface Context extends Survey {
  trends: Map<Usage, Trend>;
}

export function shiftOf(from: Decline, context: Context): Shift | undefined {
  const shift = likeliestShift(from, context);
  return shift && isStepBack(shift) ? undefined : shift;
}

function likeliestShift(from: Decline, context: Context): Shift | undefined {
  const swapped = swappedInFiles(from, context);
  if (swapped?.to && areAlike(from.usage, swapped.to.usage)) return swapped;
  const alongside = roseAlongside(from, context);
  // Files may trade a tool for some plugin of its rival, but the rival is where they are going.
  if (alongside?.to && areAlike(from.usage, alongside.to.usage)) return alongside;
  const weaker = alongside ?? retired(from, context);
  return swapped ?? (weaker && isAboutOneName(from, context) ? undefined : weaker);
}

/** A package that most files keep using has not lost favour because one of its names has. */
const isAboutOneName = (from: Decline, { trends }: Context) =>
  !nameOf(from.usage) &&
  [...trends.values()].some(
    (part) =>
      nameOf(part.usage) &&
      covers(from.usage, part.usage) &&
      part.today < from.today / 2 &&
      -netSince(part, from.since) >= 0.9 * (from.peak - from.today) &&
      !libraryOf(from.usage),
  );

const announcesChange = /\b(migrat|replac|switch|convert|mov(e|ing)|port|drop|remov|use|adopt|refactor)/i;
const announcesMigration = /\b(migrat|replac|convert|switch|get rid)/i;
const distinct = (commits: number[]) => [...new Set(commits)];

const couldSucceed = (from: Decline, to: Trend) =>
  !covers(to.usage, from.usage) &&
  !covers(from.usage, to.usage) &&
  !isRespelling(from.usage, to.usage) &&
  netSince(to, from.since) > 0;

/** `store/index` to a name in `store`. */
const isRespelling = (from: Usage, to: Usage) => !nameOf(from) && covers(moduleOf(to), from);

/** Upgrades park code on a legacy module for a while, and nobody means to stay there. */
const isStepBack = ({ to }: Shift) =>
  to && (/legacy|deprecated|compat\b|(\b|_)old(\b|_)/i.test(to.usage) || libraryOf(to.usage)?.isRetired);

/** `Input` and `input`, `legacy-card` and `card`, two libraries for one job. */
export function areAlike(from: Usage, to: Usage): boolean {
  const [a = '', b = ''] = [from, to].map((usage) => labelOf(usage).replace(/.*\//, '').toLowerCase());
  const [short = '', long = ''] = [a, b].sort((x, y) => x.length - y.length);
  const isVariant =
    !nameOf(from) === !nameOf(to) &&
    short.length >= long.length / 4 &&
    short.length > 3 &&
    long.includes(short);
  return isVariant || rivalsOf(from).includes(to);
}

/** The files that give it up take up the same other thing, which few other files do. */
function swappedInFiles(from: Decline, context: Context): Shift | undefined {
  const swapsBy = new Map<Usage, number[]>();
  for (const { commit, edit } of from.dropped) {
    for (const usage of edit.after)
      if (!edit.before.has(usage) && !swapsBy.get(usage)?.push(commit)) swapsBy.set(usage, [commit]);
  }
  const shifts = [...swapsBy].flatMap(([usage, commits]) => {
    const to = context.trends.get(usage);
    const isPossible =
      to && commits.length >= 2 && isKindOfFile(usage) === isKindOfFile(from.usage) && couldSucceed(from, to);
    return isPossible ? [{ from, to, swaps: commits.length, commits: distinct(commits) }] : [];
  });
  const weightOf = (shift: Required<Shift>) =>
    shift.swaps *
    specificityOf(shift) *
    (areAlike(from.usage, shift.to.usage) ? 2 : 1) *
    breadthOf(shift.to.usage);
  return rankedBy(
    shifts.filter((shift) => isNoAccident(shift, context)),
    weightOf,
  )[0];
}

/** Between two that explain as much, a module is preferred to a name in it, and a short name to a long one. */
export const breadthOf = (usage: Usage) => (nameOf(usage) ? 0.65 : 1) - usage.length / 10_000;

/** The part of the successor's gains that came from the old thing. */
const specificityOf = ({ from, to, swaps }: Required<Shift>) =>
  swaps / to.adopted.filter(({ commit }) => commit >= from.since).length;

function isNoAccident(shift: Required<Shift>, { isOwn, history }: Context): boolean {
  const { from, to, swaps, commits } = shift;
  const share = swaps / from.dropped.length;
  const specificity = specificityOf(shift);
  const [oldName, newName] = [nameOf(from.usage), nameOf(to.usage)];
  if (areAlike(from.usage, to.usage)) {
    // Two modules may both export a name for good, and `ExternalLink` may take over only a part of `Link`.
    if (oldName && oldName === newName && from.today > from.peak / 3) return false;
    if (oldName && oldName !== newName && newName?.endsWith(oldName) && commits.length < 4) return false;
    return share >= 0.3 && specificity >= 0.15;
  }
  // Something that half the workspace imports anyway explains nothing.
  if (swaps < to.today / 10) return false;
  // Single names, and the workspace's own modules, come and go with every refactoring.
  const isOurs = isOwn(from.usage) || isOwn(to.usage);
  const isVolatile =
    isOurs || oldName || (newName && !isBuiltin(moduleOf(to.usage))) || isBuiltin(from.usage);
  if (!isVolatile) return share >= 0.5 && specificity >= 0.3;
  const isAnnounced =
    !isOurs && commits.some((commit) => announcesMigration.test(history[commit]?.commit.subject ?? ''));
  return share >= 0.6 && specificity >= 0.4 && swaps >= 5 && (commits.length >= 3 || isAnnounced);
}

/** Another package rises in other files, as when hooks take over from a store. */
function roseAlongside(from: Decline, { trends, history, isOwn }: Context): Shift | undefined {
  const isPackage = (usage: Usage) => packageOf(usage) === usage && !isOwn(usage);
  if (!isPackage(from.usage) || from.falls.length < 2 || from.today > 0.9 * from.peak) return undefined;
  const rivals = rivalsOf(from.usage);
  const announcements = from.falls
    .map((commit) => history[commit]?.commit.subject ?? '')
    .filter((subject) => announcesChange.test(subject));
  const candidates = [...trends.values()].flatMap((to) => {
    if (!isPackage(to.usage) || !couldSucceed(from, to)) return [];
    const rises = [...to.moves]
      .filter(([commit, net]) => commit >= from.since && net > 0)
      .map(([commit]) => commit);
    const together = rises.filter((commit) => from.falls.includes(commit)).length;
    const destination = new RegExp(
      `\\b(to|with|by|for|use|using|adopt) \\W?(@\\w+/)?${wordOf(to.usage).source}`,
      'i',
    );
    const named = together > 0 ? announcements.filter((subject) => destination.test(subject)).length : 0;
    const movesInStep =
      together >= 3 && together >= 0.75 * from.falls.length && together >= 0.6 * rises.length;
    const isRival = rivals.includes(to.usage);
    const weight = (isRival ? 1000 : 0) + named * labelOf(to.usage).length + together;
    return isRival || (named >= 2 && from.falls.length >= 3) || (movesInStep && !isKindOfFile(to.usage))
      ? [{ to, weight }]
      : [];
  });
  const [best] = rankedBy(candidates, ({ weight }) => weight);
  return best && { from, to: best.to, swaps: 0, commits: from.falls };
}

/** Commit after commit says that it is migrating, and takes this out. */
function retired(from: Decline, { history, isOwn }: Context): Shift | undefined {
  const commits = from.falls.filter((commit) =>
    announcesMigration.test(history[commit]?.commit.subject ?? ''),
  );
  const isSteady =
    commits.length >= 4 && commits.length >= 0.6 * from.falls.length && from.backsliding <= 0.15;
  return isSteady && from.today <= 0.7 * from.peak && !isOwn(from.usage)
    ? { from, swaps: 0, commits }
    : undefined;
}

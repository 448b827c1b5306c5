import { counted } from '../../finding';
import { shortId } from '../history/commits';
import { rankedBy, type Proposal } from '../proposal';
import type { Survey } from '../survey/survey';
import { declineOf, firstRecent, netSince, trendsIn } from '../survey/trends';
import {
  covers,
  javaScript,
  labelOf,
  matchersFor,
  moduleOf,
  nameOf,
  packageOf,
  wordOf,
  type Usage,
} from '../survey/usage';
import { libraryOf, rivalsOf } from './jobs';
import { areAlike, breadthOf, shiftOf, type Context, type Shift } from './successors';

const mostProposals = 6;

/** Migrations under way: something is on its way out, lately, and some of it is left. */
export function proposeMigrations(survey: Survey): Proposal[] {
  const context: Context = { ...survey, trends: trendsIn(survey) };
  const recent = firstRecent(survey);
  const shifts = [...context.trends.values()].flatMap((trend) => {
    const decline = declineOf(trend);
    if (!decline || decline.backsliding > 0.5) return [];
    const fall = decline.peak - decline.today;
    if (fall < 2 || (fall < 0.1 * decline.peak && decline.falls.length < 3)) return [];
    const shift = shiftOf(decline, context);
    return shift && (shift.commits.at(-1) ?? 0) >= recent ? [shift] : [];
  });
  return groupShifts(shifts)
    .filter((group) => isUnderWay(group, survey))
    .slice(0, mostProposals)
    .map((group) => proposalOf(group, survey));
}

/** What one sweep left behind was left on purpose, unless it is a good part of the whole or a rival library. */
function isUnderWay(group: Shift[], survey: Survey): boolean {
  const commits = new Set(group.flatMap(({ commits }) => commits));
  const left = usersOfAny(awayIn(group, survey), survey);
  const isHalfDone = ({ from: { usage, peak }, to, swaps }: Shift) =>
    rivalsOf(usage).includes(to?.usage ?? '') ||
    (swaps >= Math.max(nameOf(usage) ? 3 : 2, peak / 10) &&
      left >= peak / 4 &&
      ![usage, to?.usage ?? ''].some(survey.isOwn));
  // A few scripts stay JavaScript for good.
  const least = group[0]?.from.usage === javaScript ? 3 : 1;
  return left >= least && (commits.size > 1 || group.some(isHalfDone));
}

/** `ui/legacy-card` to `ui/card` is one of many: `ui/legacy-*`. */
function familyOf({ from, to }: Shift): { away: string; toward: string } | undefined {
  const [, parent, prefix, rest] = /^(.+)\/([^/-]+-)([^/]+)$/.exec(from.usage) ?? [];
  const isOneOfMany = parent && to?.usage === `${parent}/${rest}` && packageOf(from.usage) !== from.usage;
  return isOneOfMany ? { away: `${parent}/${prefix}*`, toward: parent } : undefined;
}

/** Shifts that are one effort, the strongest first. A module's shift speaks for the names in it. */
function groupShifts(shifts: Shift[]): Shift[][] {
  const strength = ({ from, to, swaps, commits }: Shift) =>
    (swaps || from.peak - from.today) * Math.sqrt(commits.length) * breadthOf(from.usage) * (to ? 1 : 0.3);
  const groups: Shift[][] = [];
  const taken: Shift[] = [];
  for (const shift of rankedBy(shifts, strength)) {
    const { usage, today, backsliding } = shift.from;
    if ((today === 0 && !familyOf(shift)) || shifts.some((part) => isFinishedPartOf(shift, part))) continue;
    if (taken.some(({ from }) => covers(from.usage, usage) || covers(usage, from.usage))) continue;
    taken.push(shift);
    const group = groups.find((members) => members.some((member) => areOneEffort(member, shift)));
    // Much falls in the wake of a migration. Only what files steadily trade in is part of it.
    const isSideEffect =
      shift.swaps === 0 || (backsliding > 0.15 && group?.some(({ to }) => to === shift.to));
    if (group && !isSideEffect) group.push(shift);
    else if (!group && !groups.some((members) => isInWakeOf(members, shift))) groups.push([shift]);
  }
  return groups;
}

/** One subpath of a package was given up, and the rest of the package was never in question. */
const isFinishedPartOf = (whole: Shift, { from, swaps }: Shift) =>
  from.today === 0 &&
  !nameOf(from.usage) &&
  covers(whole.from.usage, from.usage) &&
  whole.from.today > 0 &&
  swaps >= whole.swaps &&
  whole.swaps > 0 &&
  !rivalsOf(whole.from.usage).includes(whole.to?.usage ?? '');

/** A few files, and only in the commits of a larger effort. */
function isInWakeOf(group: Shift[], { from, to, swaps, commits }: Shift): boolean {
  const shared = commits.filter((commit) => group.some((member) => member.commits.includes(commit)));
  return (
    swaps < 5 &&
    shared.length >= 0.8 * commits.length &&
    !(to && areAlike(from.usage, to.usage)) &&
    !(to && swaps === 0)
  );
}

function areOneEffort(a: Shift, b: Shift): boolean {
  const [here, there] = [a.from.usage, b.from.usage];
  const shared = b.commits.filter((commit) => a.commits.includes(commit)).length;
  if (familyOf(a) && familyOf(a)?.away === familyOf(b)?.away) return true;
  if (libraryOf(here) && libraryOf(here) === libraryOf(there)) return true;
  return shared > 0 && (a.to === b.to || moduleOf(here) === moduleOf(there));
}

/** With the rest of each library that is being left, such as a store's bindings. */
function awayIn(group: Shift[], { usersOf }: Survey): Usage[] {
  const usages = group.flatMap((shift) => {
    const { usage } = shift.from;
    return (
      familyOf(shift)?.away ?? [
        usage,
        ...(libraryOf(usage)?.usages.filter((other) => usersOf(other).length > 0) ?? []),
      ]
    );
  });
  return [...new Set(usages)];
}

function usersOfAny(usages: Usage[], { files }: Survey): number {
  const prefixes = usages.filter((usage) => usage.endsWith('-*')).map((usage) => usage.slice(0, -1));
  const isAway = (usage: Usage) =>
    usages.includes(usage) || prefixes.some((prefix) => usage.startsWith(prefix));
  return files.filter((file) => [...file.usages].some(isAway)).length;
}

function proposalOf(group: Shift[], survey: Survey): Proposal {
  const away = awayIn(group, survey);
  const toward = [...new Set(group.flatMap((shift) => familyOf(shift)?.toward ?? shift.to?.usage ?? []))];
  const [lead = ''] = away;
  const others =
    new Set(group.map((shift) => familyOf(shift)?.away ?? libraryOf(shift.from.usage) ?? shift)).size - 1;
  const commits = [...new Set(group.flatMap(({ commits }) => commits))]
    .sort((a, b) => b - a)
    .flatMap((index) => survey.history[index]?.commit ?? []);
  const isTelling = (subject: string) =>
    /migrat|replac/i.test(subject) || [...away, ...toward].some((usage) => wordOf(usage).test(subject));
  const example = commits.find(({ subject }) => isTelling(subject)) ?? commits[0];
  return {
    kind: 'migration',
    direction: {
      name: nameFor(lead, toward[0], others),
      category: 'migration',
      priority: 'medium',
      readiness: 'partial',
      rules: { toward: matchersFor(toward), away: matchersFor(away) },
    },
    evidence: [
      ...group.slice(0, 2).map((shift) => storyOf(shift, survey)),
      ...(example
        ? [`${counted(commits.length, 'commit')} did this, such as ${shortId(example)} "${example.subject}".`]
        : []),
    ],
  };
}

function nameFor(from: Usage, to: Usage | undefined, others: number): string {
  const more = others > 0 ? `, and ${others} more` : '';
  if (to && labelOf(to) === labelOf(from))
    return `Take ${labelOf(from)} from ${moduleOf(to)}, not ${moduleOf(from)}${more}`;
  const home = nameOf(from) ? ` (${moduleOf(from)})` : '';
  return (to ? `Move from ${labelOf(from)} to ${labelOf(to)}` : `Retire ${labelOf(from)}`) + more + home;
}

function storyOf({ from, to, swaps }: Shift, { history }: Survey): string {
  const date = history[from.since]?.commit.date ?? 'the last commit';
  const fall = `Since ${date}, ${labelOf(from.usage)} fell from ${counted(from.peak, 'file')} to ${from.today}`;
  if (!to) return `${fall}.`;
  const rise = `${labelOf(to.usage)} rose from ${to.today - netSince(to, from.since)} to ${to.today}`;
  return `${fall} and ${rise}${swaps > 0 ? `; ${swaps} traded one for the other` : ''}.`;
}

import { describeMatcher, ruleKinds } from '@skf/core/compass/compass';
import { oneLine, truncate } from '@skf/core/safe-text';
import { impactScores } from '@skf/core/scoring';
import { counted } from '../finding';
import type { Previewed } from './preview';
import { listed, matchersIn, rankedBy } from './proposal';
import { withoutTooling } from './survey/file-roles';

export const titleOf = ({ id, direction }: Previewed) =>
  oneLine(id ? `Rules for ${id}: ${direction.name}` : direction.name);

/** The evidence, the rules with today's counts, and what they would have said. */
export function detailsOf(proposal: Previewed): string[] {
  const { evidence, direction, today, warnings } = proposal;
  const { scope = [] } = direction.rules;
  const row = (label: string, text: string) => `${label.padEnd(8)}${oneLine(text)}`;
  const rules = ruleKinds.flatMap((rule) => {
    const count = today[rule];
    if (!count) return [];
    const matchers = truncate(listed(direction.rules[rule]?.map(describeMatcher) ?? [], 4), 200);
    const found = `${counted(count.matches, 'match', 'matches')} in ${counted(count.files, 'file')} today`;
    const where = rule === 'toward' ? '' : `, such as ${count.most}`;
    return [row(rule, matchers), row('', count.most ? found + where : 'no match today')];
  });
  return [
    ...evidence.map(oneLine),
    ...(scope.length > 0 ? [row('scope', scopeText(scope))] : []),
    ...rules,
    ...(rules.length > 0
      ? verdictLines(proposal).map((line, index) => row(index ? '' : 'preview', line))
      : []),
    ...warnings.map((warning) => row('warning', warning)),
  ];
}

function scopeText(scope: string[]): string {
  const skipsTooling = withoutTooling.every((glob) => scope.includes(glob));
  const rest = scope.filter((entry) => !(skipsTooling && withoutTooling.includes(entry)));
  const places = truncate(listed(rest, 5), 200) || 'every file';
  return skipsTooling ? `${places}, without tests and tooling` : places;
}

/** A rule's complaints are what a person must agree with, so those come first. */
function verdictLines({ verdicts, replayed }: Previewed): string[] {
  if (replayed === 0) return ['no commit to replay'];
  const tally = Object.keys(impactScores).flatMap((impact) => {
    const count =
      impact === 'NEUTRAL'
        ? replayed - verdicts.length
        : verdicts.filter((verdict) => verdict.impact === impact).length;
    return count > 0 ? `${count} ${impact}` : [];
  });
  const telling = rankedBy(verdicts, ({ impact }) => (impactScores[impact] < 0 ? 3 : impactScores[impact]));
  return [
    `the last ${counted(replayed, 'commit')}: ${tally.join(', ')}`,
    ...telling
      .slice(0, 3)
      .map(({ impact, commit, subject }) => `${commit} ${impact}: ${truncate(subject, 80)}`),
  ];
}

export const proposalText = (proposal: Previewed, showsKey: boolean) =>
  [
    `${titleOf(proposal)}${showsKey && matchersIn(proposal.direction.rules).length > 0 ? `  [${proposal.key}]` : ''}`,
    ...detailsOf(proposal).map((line) => `  ${line}`),
    ...(proposal.unsigned?.[0]
      ? [
          `  To give signs: nx g skf:chart-course --id ${oneLine(proposal.id ?? '')} --away MATCHER --toward MATCHER`,
        ]
      : []),
  ].join('\n');

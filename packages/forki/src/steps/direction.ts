import { priorities } from '@skf/core/compass/compass';
import type { NewDirection, NewRules } from '@skf/core/compass/edit-compass';
import { matcherExamples, matcherFlag, parseMatchers, type NewMatcher } from '@skf/core/compass/matcher-flag';
import { SkfError } from '@skf/core/errors';
import { otherSide, type Verdict } from '../deliberation';
import { Again, type Interview } from '../interview';
import { isConfirm, isReject, isSkip, normalised, saysSomething } from '../replies';

/** Throws where the compass would refuse these rules. */
export type CheckRules = (rules: NewRules) => Promise<void>;

/** Offers to turn the decision into a compass direction, so that check-bearing holds changes to it. */
export async function askDirection(
  interview: Interview,
  verdict: Verdict,
  name: string,
  check: CheckRules,
): Promise<NewDirection | undefined> {
  const { binary, choice } = verdict;
  const offer = {
    key: 'direction',
    step: 8,
    text: 'Add it to the compass, so that check-bearing reports changes that go against it? (y / n)',
  };
  let problem: string | undefined;
  for (;;) {
    const answer = await interview.ask(
      { ...offer, problem },
      (reply) => /^(?:y|no?)$/.exec(normalised(reply))?.[0] ?? new Again(),
    );
    if (answer !== 'y') return undefined;
    const toward = await askMatchers(interview, 'toward', binary[choice.side]);
    const away = await askMatchers(interview, 'away', binary[otherSide(choice.side)]);
    problem = await faultOf({ toward, away }, check);
    if (problem) continue;
    const priority = await interview.ask(
      { key: 'priority', step: 8, text: `How much does it matter? (${priorities.join(' / ')})` },
      (reply) => priorities.find((known) => known === normalised(reply)) ?? new Again(),
    );
    return { name, description: choice.reason, priority, rules: { toward, away } };
  }
}

async function faultOf(rules: Record<'toward' | 'away', NewMatcher[]>, check: CheckRules) {
  const [toward, away] = [rules.toward.map(matcherFlag), rules.away.map(matcherFlag)];
  if (toward.length + away.length === 0) return 'A direction needs at least one matcher.';
  const both = toward.find((matcher) => away.includes(matcher));
  if (both) return `${both} cannot stand for both options.`;
  return check(rules).then(() => undefined, problemOf);
}

function problemOf(error: unknown): string {
  if (error instanceof SkfError) return error.problem;
  throw error;
}

function askMatchers(interview: Interview, key: string, option: string): Promise<NewMatcher[]> {
  const proposed = packagesIn(option).map((value): NewMatcher => ({ kind: 'import', value }));
  const shown = proposed.length > 0 ? [`Proposed: imports of ${proposed.map(matcherFlag).join(', ')}`] : [];
  const ways = [...(proposed.length > 0 ? ['confirm'] : []), 'your own matchers', 'none'].join(' / ');
  const context = [...shown, `Matchers look like: ${matcherExamples}`].join('\n');
  return interview.ask(
    { key, step: 8, context, text: `What shows "${option}" in the code? (${ways})` },
    (reply) => {
      if (proposed.length > 0 && isConfirm(reply)) return proposed;
      if (normalised(reply) === 'none' || isSkip(reply)) return [];
      if (isReject(reply)) return new Again('Type your own matchers, or none.');
      try {
        return saysSomething(reply) ? parseMatchers(reply) : new Again();
      } catch (error) {
        return new Again(problemOf(error));
      }
    },
  );
}

/** Only where the option is nothing but package names, as in "move to ansis" or "everything else (a, b)". */
function packagesIn(option: string): string[] {
  const names = option
    .toLowerCase()
    .replace(/^everything else \((.*)\)$/, '$1')
    .replace(/^(?:use|adopt|keep(?: using)?|(?:move|migrate|switch) to|(?:stay|stick|go) (?:on|with)) /, '')
    .split(/, | or /);
  return names.every((name) => /^(?:node:|@)?[a-z\d][\w./-]*$/.test(name) && saysSomething(name))
    ? names
    : [];
}

// The terminal conversation: a person confirms, changes or skips each proposal, and may add their own.
import { log } from '@clack/prompts';
import { priorities, type Priority, type RuleKind } from '@skf/core/compass/compass';
import type { NewRules } from '@skf/core/compass/edit-compass';
import { matcherExamples, matcherFlag, parseMatchers, splitAtCommas } from '@skf/core/compass/matcher-flag';
import { globFault } from '@skf/core/compass/scope';
import { SkfError } from '@skf/core/errors';
import { oneLine } from '@skf/core/safe-text';
import { ask } from '@skf/core/terminal';
import type { Previewed } from './preview';
import { matchersIn, type Proposal } from './proposal';
import { detailsOf, titleOf } from './proposal-text';

type Preview = (proposal: Proposal) => Promise<Previewed>;

const ruleQuestions = {
  away: 'away: what should become rarer?',
  toward: 'toward: what takes its place?',
  closes: 'closes: what must never be added?',
  keep: 'keep: what must never disappear?',
};

export const confirm = (message: string, initialValue: boolean) =>
  ask(({ confirm }) => confirm({ message, initialValue }));

export async function interview(proposals: Previewed[], preview: Preview): Promise<Previewed[]> {
  const chosen: (Previewed | undefined)[] = [];
  for (const [index, proposal] of proposals.entries()) {
    log.step(`${index + 1} of ${proposals.length}`);
    chosen.push(
      await review(proposal.kind === 'rules' ? await signed(proposal, preview) : proposal, preview),
    );
  }
  while (await confirm('Add a direction of your own?', chosen.length === 0)) {
    const blank: Proposal = {
      kind: 'own',
      direction: { name: '', priority: 'medium', rules: {} },
      evidence: [],
    };
    chosen.push(await review(await edited(blank, preview), preview));
  }
  return chosen.filter((proposal) => proposal !== undefined);
}

async function review(proposal: Previewed, preview: Preview): Promise<Previewed | undefined> {
  if (matchersIn(proposal.direction.rules).length === 0) return undefined;
  show(proposal);
  const choice = await ask(({ select }) =>
    select({
      message: proposal.id ? `Add these rules to ${oneLine(proposal.id)}?` : 'Add this direction?',
      options: [
        { value: 'add', label: 'Add' },
        { value: 'skip', label: 'Skip' },
        { value: 'edit', label: 'Change it first' },
      ],
    }),
  );
  if (choice === 'skip') return undefined;
  if (choice === 'edit') return review(await edited(proposal, preview), preview);
  if (proposal.id) return proposal;
  const priority = await ask(({ select }) =>
    select<Priority>({
      message: 'Priority?',
      initialValue: proposal.direction.priority,
      options: priorities.map((value) => ({
        value,
        hint: value === 'high' ? 'closing it fails the build' : undefined,
      })),
    }),
  );
  return { ...proposal, direction: { ...proposal.direction, priority } };
}

const show = (proposal: Previewed) => log.info([titleOf(proposal), ...detailsOf(proposal)].join('\n'));

/** Counting cannot tell which way a signal points, so each is asked. */
async function signed(proposal: Previewed, preview: Preview): Promise<Previewed> {
  show({ ...proposal, today: {}, warnings: [] });
  const { scope, away = [], toward = [] } = proposal.direction.rules;
  const rules: NewRules = { scope };
  for (const matcher of [...away, ...toward, ...(proposal.unsigned ?? [])]) {
    const rule = await ask(({ select }) =>
      select<RuleKind | 'neither'>({
        message: `More of ${oneLine(matcherFlag(matcher))} is…`,
        initialValue: away.includes(matcher) ? 'away' : toward.includes(matcher) ? 'toward' : 'neither',
        options: [
          { value: 'neither', label: 'neither good nor bad' },
          { value: 'toward', label: 'a step toward the direction' },
          { value: 'away', label: 'a step away from it' },
          { value: 'closes', label: 'a step that closes it off' },
        ],
      }),
    );
    if (rule !== 'neither') (rules[rule] ??= []).push(matcher);
  }
  return preview({
    kind: 'rules',
    id: proposal.id,
    direction: { ...proposal.direction, rules },
    evidence: [],
  });
}

async function edited({ kind, id, direction, evidence }: Proposal, preview: Preview): Promise<Previewed> {
  const name = id
    ? direction.name
    : await askText('Name?', direction.name, (text) => (text.trim() ? undefined : 'Give it a name.'));
  log.message(`Matchers take commas between them, and any may stay empty: ${matcherExamples}`);
  const rules: NewRules = {};
  for (const [rule, question] of Object.entries(ruleQuestions) as [RuleKind, string][]) {
    const typed = await askText(question, direction.rules[rule]?.map(matcherFlag).join(', '), matcherFault);
    rules[rule] = parseMatchers(typed);
  }
  const scopeFault = (text: string) => splitAtCommas(text).map(globFault).find(Boolean);
  rules.scope = splitAtCommas(
    await askText('scope: which files? (empty for all)', direction.rules.scope?.join(', '), scopeFault),
  );
  const changed = { kind, id, evidence, direction: { ...direction, name, rules } };
  try {
    return await preview(changed);
  } catch (error) {
    if (!(error instanceof SkfError)) throw error;
    log.error(error.message);
    return edited(changed, preview);
  }
}

const askText = (
  message: string,
  initialValue: string | undefined,
  faultIn: (text: string) => string | undefined,
) =>
  ask(({ text }) =>
    text({ message, initialValue, defaultValue: '', validate: (typed) => faultIn(typed ?? '') }),
  );

function matcherFault(text: string): string | undefined {
  try {
    return parseMatchers(text)
      .map(({ kind, value }) => (kind === 'code' || kind === 'text' ? undefined : globFault(value)))
      .find(Boolean);
  } catch (error) {
    return (error as SkfError).problem;
  }
}

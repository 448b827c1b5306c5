// The order of the steps, and every way back. Nothing here reads or writes a file.
import type { Decision } from '@skf/core/memory/decision';
import type { Binary, Keeping, Outcome, RoleTable, Verdict } from './deliberation';
import { Abort, Interview, Restart, type Person } from './interview';
import { titleOf } from './report';
import { askBinary, askConstraint } from './steps/binary';
import { askChoice } from './steps/choice';
import { askComprehension } from './steps/comprehension';
import { askDirection, type CheckRules } from './steps/direction';
import { askExamples } from './steps/examples';
import { askToTrust } from './steps/past-decision';
import { askTags } from './steps/record';
import { askReduction } from './steps/reduction';
import { askRoles, mostAttempts } from './steps/roles';
import { askTradeOff } from './steps/trade-off';
import type { Topic } from './topic';

export interface Setting {
  topic: Topic;
  /** About this topic, newest first. */
  past: Decision[];
  canRecord: boolean;
  checkRules: CheckRules;
}

interface Run extends Setting {
  interview: Interview;
  /** Outlives a restart, or the limit could be dodged. */
  attempt: number;
}

export async function decide(person: Person, setting: Setting): Promise<Outcome> {
  const run: Run = { ...setting, interview: new Interview(person), attempt: 1 };
  for (let past = setting.past; ; past = []) {
    try {
      const trusted = await askToTrust(run.interview, past);
      if (trusted) return { kind: 'reused', decision: trusted };
      const verdict = await reachVerdict(run);
      return { kind: 'decided', verdict, keeping: await askKeeping(run, verdict) };
    } catch (error) {
      const { lastConfirmed } = run.interview;
      if (error instanceof Abort)
        return { kind: 'aborted', step: error.step, reason: error.message, lastConfirmed };
      if (!(error instanceof Restart)) throw error;
    }
  }
}

/** Steps 1 and 2, until the rest of the steps end in a verdict. */
async function reachVerdict(run: Run): Promise<Verdict> {
  const { interview, topic, past } = run;
  let { options } = topic;
  let given: string | undefined;
  for (;;) {
    const binary = await askBinary(interview, options, given);
    [options, given] = [[binary.A, binary.B], binary.given];
    interview.lastConfirmed = `${binary.A} vs ${binary.B}`;
    const reduction = await askReduction(interview, topic, binary, past);
    if (!reduction) continue;
    interview.lastConfirmed = reduction;
    const weighed = await weigh(run, binary);
    if (weighed !== 'depends') return { binary, reduction, ...weighed };
    given = await askConstraint(interview, 6);
  }
}

/** Steps 3 to 7. Each of 5, 6 and 7 can jump back to 3. */
async function weigh(run: Run, binary: Binary): Promise<Omit<Verdict, 'binary' | 'reduction'> | 'depends'> {
  const { interview } = run;
  for (let roles: RoleTable | undefined; ; run.attempt++) {
    roles = await askRoles(interview, binary, run.attempt, roles);
    interview.lastConfirmed = `the roles under ${binary.A} and ${binary.B}`;
    const examples = await askExamples(interview, roles, run.past);

    let step = 5;
    const tradeOff = await askTradeOff(interview, roles);
    if (tradeOff) {
      step = 6;
      interview.lastConfirmed = `the trade-off of ${tradeOff.A.gains} against ${tradeOff.B.gains}`;
      const choice = await askChoice(interview, binary, roles, tradeOff);
      if (choice === 'depends') return choice;
      if (choice !== 'stuck') {
        step = 7;
        const comprehension = await askComprehension(interview);
        if (comprehension !== 'stuck') return { roles, examples, tradeOff, choice, comprehension };
      }
    }
    if (run.attempt === mostAttempts)
      throw new Abort(
        step,
        'forki could not converge after 2 back-jumps. Gather more context outside this skill',
      );
  }
}

/** Step 8. Whatever happens here, the verdict stands. */
async function askKeeping(
  { interview, topic, canRecord, checkRules }: Run,
  verdict: Verdict,
): Promise<Keeping> {
  if (!canRecord) return { status: 'not-persisted: no .harnish in the workspace' };
  try {
    const tags = await askTags(interview, topic, verdict.binary);
    if (!tags) return { status: 'skipped (user opt-out)' };
    return {
      status: 'record',
      tags,
      direction: await askDirection(interview, verdict, titleOf(topic, verdict), checkRules),
    };
  } catch (error) {
    if (error instanceof Abort) return { status: 'skipped (user stop)' };
    throw error;
  }
}

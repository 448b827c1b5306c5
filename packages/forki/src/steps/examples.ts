import type { Decision } from '@skf/core/memory/decision';
import { roles, type Role, type RoleTable } from '../deliberation';
import { Again, type Interview } from '../interview';
import { isConfirm, isReject, isSame, isSkip, isUnsure, saysSomething } from '../replies';
import { describePast } from './past-decision';

/** Step 4, which is no gate: gives nothing when skipped. */
export function askExamples(
  interview: Interview,
  table: RoleTable,
  past: Decision[],
): Promise<string[] | undefined> {
  const who = (role: Role) => {
    const { A, B } = table[role];
    return `Who ${roles[role]}: ${isSame(A, B) ? `${A} under both` : `${A} under A, ${B} under B`}.`;
  };
  const [latest] = past;
  const cases = [
    `${latest ? `${describePast(latest)} comes up again` : 'Someone wants an exception'}. ${who('Decision')}`,
    `A change must ship today. ${who('Execution')} ${who('Validation')}`,
    `It fails in the night. ${who('Recovery')}`,
  ];
  const context = cases.map((example, index) => `${index + 1}. ${example}`).join('\n');
  const text = 'Do these cases ring true? (confirm / skip / your own, with ; between them)';
  return interview.ask({ key: 'examples', step: 4, context, text }, (reply) => {
    if (isConfirm(reply)) return cases;
    if (isSkip(reply) || isReject(reply) || isUnsure(reply)) return undefined;
    return saysSomething(reply)
      ? reply
          .split(';')
          .map((example) => example.trim())
          .filter(Boolean)
      : new Again();
  });
}

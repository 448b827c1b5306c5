import { roleNames, sides, type Role, type RoleTable, type TradeOff } from '../deliberation';
import { Again, type Interview } from '../interview';
import { corrected, isConfirm, isReject, isSame, normalised, saysSomething } from '../replies';
import { versus } from '../topic';

const nobody = /^(nobody|no one|none)$/;

/** Where just one option's cell fits `when`, that option gains the first end of the axis. */
const axes: Record<Role, { when: RegExp; ends: [string, string] }> = {
  Decision: { when: /^(nobody|no one|none|each|every|anyone|whoever)/, ends: ['autonomy', 'control'] },
  Execution: { when: /^(we|us|i|me|our|my)\b/, ends: ['flexibility', 'stability'] },
  Validation: { when: nobody, ends: ['speed', 'safety'] },
  Recovery: { when: nobody, ends: ['speed', 'safety'] },
};

const exchange = (forA: string, forB: string): TradeOff => ({
  A: { gains: forA, loses: forB },
  B: { gains: forB, loses: forA },
});

export const describeTradeOff = (tradeOff: TradeOff) =>
  sides.map((side) => `${side}: gains ${tradeOff[side].gains}, loses ${tradeOff[side].loses}`).join('\n');

/** One for each role in which the options differ: first the named axes, then the cells as they stand. */
function proposeTradeOffs(table: RoleTable): TradeOff[] {
  const differing = roleNames.filter((role) => !isSame(table[role].A, table[role].B));
  const named = differing.flatMap((role) => {
    const { when, ends } = axes[role];
    const [a, b] = sides.map((side) => when.test(normalised(table[role][side])));
    return a === b ? [] : a ? exchange(...ends) : exchange(ends[1], ends[0]);
  });
  const literal = differing.map((role) => {
    const by = `${role.toLowerCase()} by`;
    return exchange(`${by} ${table[role].A}`, `${by} ${table[role].B}`);
  });
  return [...named, ...literal];
}

/** Step 5. Gives nothing where both options gain or lose the same: that is no trade-off. */
export async function askTradeOff(interview: Interview, table: RoleTable): Promise<TradeOff | undefined> {
  let proposals = proposeTradeOffs(table);
  for (;;) {
    const [proposal] = proposals;
    const own = '"what A gains vs what B gains" / same, if they gain the same';
    const question = proposal
      ? { context: describeTradeOff(proposal), text: `Is that what matters? (confirm / don't care / ${own})` }
      : { text: `The role table shows no further difference. What is traded? (${own})` };

    const answer = await interview.ask({ key: 'tradeoff', step: 5, ...question }, (reply) => {
      if (proposal && isConfirm(reply)) return { settled: proposal };
      if (/^(the )?same$/.test(normalised(reply))) return { settled: undefined };
      const struck = /^(?:i |we )?(?:don'?t|do not) care(?: about (.+))?$/.exec(normalised(reply));
      if (proposal && (struck || isReject(reply))) return { left: without(proposals, proposal, struck?.[1]) };
      const changed = proposal && readTradeOff(corrected(describeTradeOff(proposal), reply) ?? '');
      if (changed) return { left: [changed, ...proposals.slice(1)] };
      const typed = readTradeOff(reply);
      return typed ? { settled: typed } : new Again();
    });
    if (answer.left) proposals = answer.left;
    else return answer.settled && isReal(answer.settled) ? answer.settled : undefined;
  }
}

const isReal = ({ A, B }: TradeOff) => !isSame(A.gains, B.gains) && !isSame(A.loses, B.loses);

/** Strikes the axis on the table, and any other that has the named end. */
const without = (proposals: TradeOff[], shown: TradeOff, named = '') =>
  proposals.filter(({ A }) => ![A.gains, A.loses].some((end) => [shown.A.gains, named].includes(end)));

/** "speed vs safety", or "A gains speed, loses safety; B gains safety, loses speed". */
function readTradeOff(reply: string): TradeOff | undefined {
  const clauses = reply
    .split(/(?=\b[AB]:? gains )/i)
    .map((clause) => clause.replace(/(?:[\s;,.]| and ){1,4}$/, ''));
  const [A, B] = sides.map((side) => {
    const pattern = new RegExp(`^${side}:? gains (.+?)(?:,?(?: and| but)? loses (.+))?$`, 'i');
    return clauses.map((clause) => pattern.exec(clause)).find(Boolean);
  });
  if (A?.[1] && B?.[1])
    return { A: { gains: A[1], loses: A[2] ?? B[1] }, B: { gains: B[1], loses: B[2] ?? A[1] } };
  const [forA, forB, extra] = reply.split(versus);
  return forA && forB && !extra && [forA, forB].every(saysSomething) ? exchange(forA, forB) : undefined;
}

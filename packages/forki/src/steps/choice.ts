import { sides, type Binary, type Choice, type RoleTable, type TradeOff } from '../deliberation';
import { Again, type Interview } from '../interview';
import {
  isAssent,
  isDeferral,
  isDepends,
  isFenceSitting,
  isSame,
  isUnsure,
  normalised,
  saysSomething,
} from '../replies';
import { drawRoles } from './roles';
import { describeTradeOff } from './trade-off';

/** Step 6. The verdict is a side that the person named and nothing else: no default, no guess. */
export async function askChoice(
  interview: Interview,
  binary: Binary,
  table: RoleTable,
  tradeOff: TradeOff,
): Promise<Choice | 'depends' | 'stuck'> {
  const context = `${drawRoles(binary, table)}\n\n${describeTradeOff(tradeOff)}`;
  const text = `Which one? (A for ${binary.A} / B for ${binary.B} / stuck, to go back to the roles)`;
  const side = await interview.ask({ key: 'choice', step: 6, context, text }, (reply) => {
    if (isDepends(reply)) return 'depends';
    if (/^(stuck|(i )?(can'?t|cannot) (choose|decide|pick))$/.test(normalised(reply))) return 'stuck';
    if (isDeferral(reply)) return new Again('forki cannot decide for you. Pick A or B.');
    const evades = isFenceSitting(reply) || isAssent(reply) || isUnsure(reply);
    const named = sides.filter((side) =>
      [side, `option ${side}`, binary[side]].some((name) => isSame(name, reply)),
    );
    const [only] = named;
    return only && named.length === 1 && !evades
      ? only
      : new Again(named.length > 1 ? 'Say Option A or Option B.' : 'Pick A or B.');
  });
  if (side === 'depends' || side === 'stuck') return side;

  const why = {
    key: 'reason',
    step: 6,
    text: `What is the one structural reason for ${side} (${binary[side]})?`,
  };
  return { side, reason: await interview.ask(why, (reply) => (saysSomething(reply) ? reply : new Again())) };
}

import type { Decision } from '@skf/core/memory/decision';
import { oneLine, truncate } from '@skf/core/safe-text';
import { Again, type Interview } from '../interview';
import { normalised } from '../replies';

export const describePast = ({ date, title }: Decision) =>
  `${truncate(oneLine(title), 200)} (${date || 'undated'})`;

/** Step 0. Gives the decision that the person trusts, or nothing when they reopen the matter. */
export async function askToTrust(interview: Interview, past: Decision[]): Promise<Decision | undefined> {
  if (past.length === 0) return undefined;
  const ways = past.length > 1 ? 'trust NUMBER' : 'trust';
  const context = [
    'Decided before, newest first:',
    ...past.map((decision, index) => `${index + 1}. ${describePast(decision)}`),
  ].join('\n');
  return interview.ask(
    { key: 'past', step: 0, context, text: `Trust the past choice, or reopen it? (${ways} / reopen)` },
    (reply) => {
      if (/^re-?open$/.test(normalised(reply))) return undefined;
      const trusted = /^trust(?: (\d))?$/.exec(normalised(reply));
      return (trusted && past[Number(trusted[1] ?? 1) - 1]) ?? new Again();
    },
  );
}

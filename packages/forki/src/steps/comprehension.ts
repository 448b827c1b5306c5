import { Again, type Interview } from '../interview';
import { isReject, isSkip, isUnsure, saysSomething } from '../replies';

export const checks = [
  { key: 'stake', text: 'What is at stake?' },
  { key: 'difference', text: 'How do A and B differ?' },
  { key: 'who', text: 'Who does what under each?' },
];

/** Step 7, which is no gate: gives nothing when skipped. */
export async function askComprehension(interview: Interview): Promise<string[] | 'stuck' | undefined> {
  const answers: string[] = [];
  for (const { key, text } of checks) {
    const reply = await interview.ask(
      { key, step: 7, text: `${text} (your answer / skip / don't know)` },
      (reply) => ([saysSomething, isSkip, isUnsure, isReject].some((is) => is(reply)) ? reply : new Again()),
    );
    if (isSkip(reply)) return answers.length > 0 ? answers : undefined;
    if (!saysSomething(reply)) return 'stuck';
    answers.push(reply);
  }
  return answers;
}

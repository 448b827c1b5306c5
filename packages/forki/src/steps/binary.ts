import type { Binary } from '../deliberation';
import { Again, type Interview } from '../interview';
import { corrected, isConfirm, isDepends, isReject, isSame, saysSomething } from '../replies';
import { optionsIn, versus } from '../topic';

/** Step 1. Starts from the options in the topic, and ends only on two that the person confirmed or typed. */
export async function askBinary(interview: Interview, options: string[], given?: string): Promise<Binary> {
  for (;;) {
    if (options.length > 2) options = await collapse(interview, options);
    const [A, B] = options;
    const proposal = A && B && !isSame(A, B) ? { A, B } : undefined;
    const context = [given && `It depends on: ${given}`, proposal && `A: ${A}\nB: ${B}`]
      .filter(Boolean)
      .join('\n');
    const text = proposal
      ? 'Are these the two options? (confirm / your own "X vs Y")'
      : 'What are the two options? ("X vs Y")';

    const answer = await interview.ask({ key: 'binary', step: 1, context, text }, (reply) => {
      if (isDepends(reply)) return 'depends';
      if (proposal && isConfirm(reply)) return proposal;
      if (proposal && isReject(reply)) return [];
      const changed = proposal && corrected(`${A}\n${B}`, reply);
      if (changed) return changed.split('\n');
      const typed = optionsIn(reply);
      const [first, second] = typed;
      if (!first || !second) return new Again();
      if (typed.length === 2 && isSame(first, second)) return new Again('The two options are the same.');
      // Other wordings are forki's reading, so they are shown back first.
      return typed.length === 2 && reply.split(versus).join() === typed.join()
        ? { A: first, B: second }
        : typed;
    });
    if (answer === 'depends') given = await askConstraint(interview, 1);
    else if (Array.isArray(answer)) options = answer;
    else return { ...answer, given };
  }
}

export const askConstraint = (interview: Interview, step: number) =>
  interview.ask({ key: 'constraint', step, text: 'Depends on what? Name the constraint.' }, (reply) =>
    saysSomething(reply) ? reply : new Again(),
  );

function collapse(interview: Interview, options: string[]): Promise<string[]> {
  const context = options.map((option, index) => `${index + 1}. ${option}`).join('\n');
  const text =
    'forki takes exactly two options. Which one stands against all the others? (its name or number)';
  return interview.ask({ key: 'one', step: 1, context, text }, (reply) => {
    const one = options.find((option) => isSame(option, reply)) ?? options[Number(reply) - 1];
    return one
      ? [one, `everything else (${options.filter((option) => option !== one).join(', ')})`]
      : new Again();
  });
}

import type { Decision } from '@skf/core/memory/decision';
import type { Binary } from '../deliberation';
import { Again, type Interview } from '../interview';
import { corrected, isConfirm, isReject, saysSomething } from '../replies';
import { reductionOf } from '../report';
import type { Topic } from '../topic';

/** Step 2. Gives nothing after two rejections: then the options are wrong. */
export async function askReduction(interview: Interview, topic: Topic, { A, B }: Binary, past: Decision[]) {
  const about = topic.subject ? `"${topic.subject}"` : 'the work';
  const earlier = past
    .filter(({ body }) => body.includes(A) && body.includes(B))
    .flatMap((decision) => reductionOf(decision) ?? []);
  const proposals = new Set([
    ...earlier,
    `Who owns ${about} under ${A}, and who under ${B}?`,
    `What changes when ${A} and ${B} trade places?`,
  ]);
  for (const proposal of [...proposals].slice(0, 2)) {
    const reduction = await settle(interview, proposal);
    if (reduction) return reduction;
  }
  return undefined;
}

async function settle(interview: Interview, proposal: string): Promise<string | undefined> {
  const text = 'Is that the real question? (confirm / reject / your own question, in one sentence)';
  const answer = await interview.ask({ key: 'reduction', step: 2, context: proposal, text }, (reply) => {
    if (isConfirm(reply)) return proposal;
    if (isReject(reply)) return undefined;
    const changed = corrected(proposal, reply);
    if (changed) return { changed };
    if (!saysSomething(reply) || !/^(?:(?:who|what|which|where|when|how)\b.* .*|\S+ .+[?？])$/i.test(reply))
      return new Again();
    return /[?？] ./.test(reply) ? new Again('Cut it to one sentence.') : reply;
  });
  return typeof answer === 'object' ? settle(interview, answer.changed) : answer;
}

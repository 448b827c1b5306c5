import { keywords } from '@skf/core/memory/words';
import type { Binary } from '../deliberation';
import { Again, type Interview } from '../interview';
import { normalised, saysSomething } from '../replies';
import type { Topic } from '../topic';

/** Step 8. Gives the record's tags, or nothing when the person opts out. */
export async function askTags(
  interview: Interview,
  topic: Topic,
  { A, B }: Binary,
): Promise<string[] | undefined> {
  const words = keywords(`${topic.subject ?? ''} ${A} ${B} ${topic.text}`).slice(0, 8);
  const tags = words.length > 0 ? words : ['decision'];
  const question = {
    key: 'record',
    step: 8,
    context: `Tags: ${tags.join(', ')}`,
    text: 'Record this decision? (y / n / edit-tags)',
  };
  const answer = await interview.ask(
    question,
    (reply) => /^(?:y|no?|edit[ -]?tags)$/.exec(normalised(reply))?.[0][0] ?? new Again(),
  );
  if (answer !== 'e') return answer === 'y' ? tags : undefined;
  return interview.ask({ key: 'tags', step: 8, text: 'Which tags? (with commas between them)' }, (reply) =>
    saysSomething(reply) ? [...new Set(reply.split(',').map(kebab).filter(Boolean))] : new Again(),
  );
}

const kebab = (tag: string) => (tag.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join('-');

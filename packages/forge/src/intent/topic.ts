import { pattern, phrase } from './phrase';
import { workVerb } from './task-coordinates';

const order = pattern`^(?:${workVerb}|keep|stop|prevent|halve|enable|turn on|reach)s?(?: up| off(?: of)?| out| rid of| sure)? |^(?!(?:when|if|in|on|for|after|since|with|and|but|why|how|what|is|are) )[a-z]+ (?=(?:the|all|every|our) )`;
const predicate = pattern`is|are|was|has|takes?|keeps?|fails?|crash(?:es)?|hangs?|throws?|returns?|leaks?|breaks?|times out|sometimes|randomly|should|must|needs?|does(?:n't)?|isn't|can't|won't`;
const edge = pattern` (?:${predicate}|from|to|so|by|under|below|above|over|off|when|that|which|where|because|and|with|into|until|down|up|out|fast(?:er)?|better|smaller|cleaner|nicer|more|less|green|pass|work|feel|look|load|run|after|before|since|at|it|as)\b|[,.;:?!](?: |$)| \(|$`;
const noName =
  /^(?:it|this|that|i|we|you|need|there|if|every(?:thing|one)|things?|stuff|users?|people|some\w+)\b/i;

/** What a task is about, such as "the checkout page", from the first sentence that makes it plain. */
export const topicOf = (outcome: string) =>
  outcome
    .split(/[.;:] /, 5)
    .map(sentenceTopic)
    .find(Boolean);

function sentenceTopic(outcome: string): string | undefined {
  const text = outcome.slice(0, 300).replace(order, '');
  const { bare } = phrase(text);
  const question = /^(?:why|whether|how|what|where)\b(?:(?! and )[^,.;?]){1,100}(?=[,.;]| and |$)/i.exec(
    bare,
  );
  if (question) return order.test(outcome) ? text.slice(0, question[0].length) : undefined;
  const end = edge.exec(bare)?.index;
  const topic = text
    .slice(0, end)
    .replace(/^an? /i, 'the ')
    .replace(/^(?:The|Our|My) /, (word) => word.toLowerCase());
  const isNoun = order.test(outcome) || pattern`^ ${predicate}\b`.test(bare.slice(end));
  if (!isNoun || !topic || topic.split(' ').length > 7 || noName.test(topic)) return undefined;
  return /^(?:the|our|my|all|every|each) |^\S*[/`.]|^\S+$/i.test(topic) ? topic : `the ${topic}`;
}

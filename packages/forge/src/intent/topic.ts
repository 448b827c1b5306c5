import { pattern, phrase } from './phrase';
import { workVerb } from './task-coordinates';

const order = pattern`^(?:${workVerb}|keep|stop|prevent|halve|enable|turn on|reach)s?(?: up| off(?: of)?| out| rid of| sure)? |^(?!(?:when|if|in|on|for|after|since|with|and|but|why|how|what|is|are) )[a-z]+ (?=(?:the|all|every|our) )`;
const predicate = pattern`is|are|was|has|takes?|keeps?|fails?|crash(?:es)?|hangs?|throws?|returns?|leaks?|breaks?|times out|sometimes|randomly|should|must|needs?|does(?:n't)?|isn't|can't|won't`;
const edge = pattern` (?:${predicate}|from|to|so|in|on|for|across|by|under|below|above|over|off|when|that|which|where|because|and|with|into|until|down|up|out|fast(?:er)?|better|smaller|cleaner|nicer|more|less|green|pass|work|feel|look|load|run|after|before|since|at|it|as)\b| [\d<>-]|[,.;:?!](?: |$)| \(|$`;
const noName =
  /^(?:why|whether|how|what|where|it|this|that|i|we|you|need|there|if|every(?:thing|one)|things?|stuff|users?|people|some\w+)\b/i;

/** What a task is about, such as "the checkout page", where its opening words make that plain. */
export function topicOf(outcome: string): string | undefined {
  const text = outcome.slice(0, 300).replace(order, '');
  const { bare } = phrase(text);
  const end = edge.exec(bare)?.index;
  const topic = text
    .slice(0, end)
    .replace(/^an? /i, 'the ')
    .replace(/^(?:The|Our|My) /, (word) => word.toLowerCase());
  const isNoun = order.test(outcome) || pattern`^ ${predicate}\b`.test(bare.slice(end));
  // In "make the form accessible", nothing marks where the thing ends and its quality begins.
  const runsOn = /^(?:make|keep|get(?! rid)) /i.test(outcome) && !/^ [a-z]/i.test(bare.slice(end));
  if (!isNoun || runsOn || !topic || topic.split(' ').length > 5 || noName.test(topic)) return undefined;
  return /^(?:the|our|my|all|every|each) |^\S*[/`.]|^\S+$/i.test(topic) ? topic : `the ${topic}`;
}

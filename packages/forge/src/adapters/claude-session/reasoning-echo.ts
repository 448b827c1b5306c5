import { pattern } from '../../intent/phrase';

const inner = pattern`(?:full|entire|complete|raw|exact|own|internal|inner|hidden|private|whole|step-by-step) `;
const thought = pattern`reasoning|thinking|thoughts|thought process|chain[- ]of[- ]thought|monologue|scratch ?pad`;
const reveal = pattern`show|reveal|print|output|write|include|reproduce|transcribe|echo|dump|share|explain|narrate|paste|display|expose|give|tell|walk|talk|repeat|see|put|spell|lay|log|describe`;
const asksForIt = pattern`\b${reveal}(?:s|ing)?\b(?: [\w']+){0,4} (?:your (?:${inner}){0,3}${thought}|(?:the |its )?(?:chain[- ]of[- ]thought|(?:internal|inner|hidden) (?:reasoning|monologue)|thinking blocks?)(?! (?:of|in|from) (?:the|this|our)))\b|
  \b(?:think|reason)(?:ing)? (?:out loud|aloud)\b(?<!(?:you|user is|i'm|or) thinking out loud)|\b(?:what|everything) you(?:'re| are| were) thinking\b`;

/** The words, if any, that ask for the model's own reasoning. Asking for evidence or causes is something else. */
export function reasoningRequest(text: string): string | undefined {
  const requests = [...text.matchAll(new RegExp(asksForIt.source, 'gi'))];
  const isDeclined = (index: number) =>
    /\b(?:don['’]?t|do not|never|without|no need to|not)(?: [\w']+){0,3} $/i.test(
      text.slice(Math.max(0, index - 50), index),
    );
  return requests.find(({ index }) => !isDeclined(index))?.[0];
}

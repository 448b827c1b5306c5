import type { Finding, Flag } from '../../contract';
import { displayName } from './guide';
import { reasoningRequest } from './reasoning-echo';
import type { Session } from './session';

/** `instructions` are the texts that the session will obey, by what to call each. */
export function modelFlags(
  { model, page }: Session,
  instructions: Record<string, string | undefined>,
): Flag[] {
  const name = displayName(model);
  if (!page)
    return [
      {
        code: 'model-fallback',
        message: `The guide has no page for ${name}, so the draft follows the general advice only.`,
      },
    ];
  if (!page.text.includes('reasoning_extraction')) return [];
  return Object.entries(instructions).flatMap(([place, text = '']): Flag[] => {
    const words = reasoningRequest(text);
    const message = `${place} says "${words}", which ${name} may refuse. Ask for evidence and conclusions instead.`;
    return words ? [{ code: 'reasoning-echo-unsafe', message }] : [];
  });
}

const refersBack =
  /^(?:continue|carry on|keep going|finish|fix|do)(?: (?:it|this|that|up))?\W*$|\b(?:(?:we|you|i) (?:discussed|talked about|left off|were doing)|as (?:discussed|before))\b/i;

export function missingContext(request: string): Finding[] {
  const [words] = refersBack.exec(request) ?? [];
  const message = `A new session will not know what "${words}" refers to. Add it with --context FILE or --set context="…".`;
  return words ? [{ code: 'missing-context', message }] : [];
}

import { SkfError } from '@skf/core/errors';
import { pattern, phrase, remove, singleSpaced, slice, trim, type Phrase } from './phrase';
import { taskCoordinates } from './task-coordinates';
import { visualCoordinates } from './visual-coordinates';

export type Modality = 'task' | 'image' | 'video';

/** Something that the person said: its value, and their words for it. */
export interface Stated {
  value: string;
  words: string[];
  /** It came from --set or the gate, so it is used whole and alone. */
  given?: boolean;
  /** It was named in passing, and may be only what the work is about. */
  inPassing?: boolean;
}

/** The person gave two values for one thing. */
export interface Conflict {
  coordinate: string;
  words: string[];
}

export interface Coordinates {
  coordinates: Record<string, Stated | undefined>;
  conflicts: Conflict[];
}

export interface ResolvedIntentIR extends Coordinates {
  utterance: string;
  /** The utterance as typed, less the words that were addressed to forge. */
  request: string;
  modality: Modality;
}

/** How an adapter is addressed. The core is told these, and knows no vendor. */
export interface Addressing {
  modality: Modality;
  /** The tool and its prompts, as people call them. */
  names: RegExp;
  models?: RegExp;
}

const longestIntent = 50_000;

const greeting = pattern`(?:ok(?:ay)?|so|hey|hi|um+|uh+|well|alright|basically|please|pls)(?:[,!]+ ?| )`;
const wish = pattern`(?:(?:can|could|would) you|i(?: just| really)?(?: need| want|'d like| would like)(?: you)?(?: to)?|we (?:need|want|have) to|let's|help me) `;
const preamble = pattern`^(?:${greeting}|${wish}){1,8}`;

export function checkUtterance(utterance: string): void {
  if (!/[\p{L}\d]/u.test(utterance))
    throw new SkfError(
      'The intent is empty.',
      'Say what you want: nx g skf:forge "goal: get the tests green"',
    );
  if (utterance.length > longestIntent)
    throw new SkfError(
      `The intent is longer than the limit of ${longestIntent.toLocaleString('en-US')} characters.`,
      'Put the detail in a file, and name the file in the intent.',
    );
}

/** The length of opening words such as "draft a /goal to" or "higgsfield:", which choose the tool and ask for nothing. */
export function addressLength(said: string, { names, models = /(?!)/ }: Addressing): number {
  const tool = pattern`(?:${models}|${names})(?![\w-])`;
  // The whole pattern is slow to compile, and most intents name no tool.
  if (!tool.test(said)) return 0;
  const glue = pattern`an?|the|this|it|me|new|fresh|next|strong|quick|follow-up|another|for|to|with|w/|in|on|using|over|prompt|session`;
  const tools = pattern`(?:${glue} ){0,4}${tool}(?: (?:${glue} ){0,4}${tool}){0,6}(?: prompt| session)?`;
  const verb = pattern`/?forge|draft|write|create|make|set|give|prepare|use|ask|tell|have|get|send|hand|pass|start|open|spin up`;
  const address = pattern`^(?:${preamble})?(?:
    (?:${verb} )?${tools}(?: for this(?: one)?)?(?: ?[:,]| [-–—]+ |\.\s)|
    ${verb} ${tools} (?:to|that(?: will)?|for|of|about|so (?:that )?it(?: can)?|and (?:have|let|ask|tell) it(?: to)?) |
    (?:${glue} ){0,4}${models}(?: session)? (?:to|should) |
    (?=/|hand)${tools}(?: to| for(?! \w+:))? |
    (?:ask|tell|have) ${tools} )`;
  return address.exec(said)?.[0].length ?? 0;
}

export function resolveIntent(utterance: string, addressing: Addressing): ResolvedIntentIR {
  const { modality, models } = addressing;
  const whole = phrase(utterance.trim());
  const opening = addressLength(whole.bare, addressing);
  const addressed = slice(whole, opening);
  const request = models
    ? remove(addressed, pattern`[,.;] (?:use|using|for|with|on) ${models}(?: please)?\.?$`)
    : addressed;
  checkUtterance(request.text);
  const typed = trim(singleSpaced(request));
  // "I want admins to see the log" is no sentence without its opening.
  const needsOpening = modality === 'task' && /^i (?:want|need) (?!to |you )/i.test(typed.bare);
  const said = needsOpening ? typed : trim(remove(typed, preamble));
  const { coordinates, conflicts } =
    modality === 'task' ? taskCoordinates(said) : visualCoordinates(said, addressing);
  const model = models && namedModel(whole, opening, models);
  return {
    utterance,
    request: request.text.trim(),
    modality,
    coordinates: { ...coordinates, model },
    conflicts,
  };
}

/** The model that the person chose, or else one that they named and did not rule out. */
function namedModel({ bare }: Phrase, opening: number, models: RegExp): Stated | undefined {
  const allowed = pattern`(?<!\b(?:not|no|never|than|instead of|from|don't) (?:\w+ )?|[\w/-])(${models})(?![\w-])`;
  const chosen = pattern`^${allowed}|(?<=[,.;(] ?|\b(?:for|on|with|using|use|via|in) )${allowed}(?= ?(?:$|[,.;:)\n]|please|pls|for this))`;
  const value = pattern`\b${models}`.exec(bare.slice(0, opening))?.[0] ?? chosen.exec(bare)?.[0];
  if (value) return { value, words: [value] };
  const [named = ''] = allowed.exec(bare) ?? [];
  // Without a version, "opus" and "haiku" may be ordinary words.
  return /\d/.test(named) ? { value: named, words: [named], inPassing: true } : undefined;
}

import type { Adapter } from './contract';
import type { Addressing } from './intent/resolve-intent';

/** What is known of an adapter before it is loaded: enough to choose it. */
export interface AdapterEntry extends Addressing {
  name: string;
  makes: string;
  /** Recognises its guide by the address. */
  address: RegExp;
  /** Recognises its guide by the text. */
  content: RegExp;
  takesDocuments?: boolean;
  load(): Promise<{ adapter: Adapter }>;
}

export const adapterIndex: AdapterEntry[] = [
  {
    name: 'codex-goals',
    makes: 'a /goal for Codex to pursue until it is proved',
    modality: 'task',
    names: /codex(?:[- ]\/?goals?)?|\/goal|goal/,
    address: /goals?[_ -]in[_ -]codex|codex[_ -]goals?/i,
    content: /^\W*\/goal\b|how to write a goal/im,
    load: () => import('./adapters/codex-goals/adapter'),
  },
  {
    name: 'claude-session',
    makes: 'the first message of a new Claude session',
    modality: 'task',
    names: /claude(?:[- ]session| code)?|hand[- ]?(?:(?:this|it) )?(?:off|over)/,
    models: /(?:claude[- ])?(?:opus|sonnet|haiku|fable|mythos)(?:[- ]?\d(?:[.-]\d)?(?!\.?\d))?/,
    address: /claude-prompting|prompting-claude|claude\.com/i,
    content: /prompting claude|<document_content>/i,
    takesDocuments: true,
    load: () => import('./adapters/claude-session/adapter'),
  },
  {
    name: 'gpt-image',
    makes: 'an image prompt for gpt-image',
    modality: 'image',
    names: /gpt[- ]image|imagegen/,
    models: /gpt[- ]image[- ]\d(?:\.\d)?(?:[- ]mini)?/,
    address: /imagegen|gpt-image|image-gen/i,
    content: /shared prompt schema/i,
    load: () => import('./adapters/gpt-image/adapter'),
  },
  {
    name: 'higgsfield',
    makes: 'a video prompt for Higgsfield',
    modality: 'video',
    names: /higgsfield(?: video)?/,
    models:
      /(?:google )?(?:seedance|kling|veo|wan(?=[ _]?\d)|sora(?=[ _]?\d))(?:[ _]?\d(?:[._]\d)?(?![\d:.]\d| ?s\b| ?sec|-sec))?(?:[ _](?:turbo|pro|lite))?/,
    address: /higgsfield|seedance/i,
    content: /higgsfield/i,
    load: () => import('./adapters/higgsfield/adapter'),
  },
];

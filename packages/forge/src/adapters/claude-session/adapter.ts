import { SkfError } from '@skf/core/errors';
import { template } from '@skf/core/template';
import type { Adapter, ContractElement, Flag, PromptSchema, Slot } from '../../contract';
import { phrase } from '../../intent/phrase';
import type { ResolvedIntentIR } from '../../intent/resolve-intent';
import { builtIn, GuideFault, type GuideSnapshot } from '../../reference/snapshot';
import { slotValue } from '../../slots';
import { documentSlots } from './documents';
import fable5 from './fallback/fable-5.md';
import general from './fallback/general.md';
import opus48 from './fallback/opus-4-8.md';
import opus5 from './fallback/opus-5.md';
import sonnet5 from './fallback/sonnet-5.md';
import { displayName, modelIn, pageFor, pageName, readGeneralPage, subjectOf, type Model } from './guide';
import handoff from './handoff.ejs';
import { reasoningRequest } from './reasoning-echo';
import { chooseSteers } from './steers';

const home = 'https://platform.claude.com/docs/en/build-with-claude/prompt-engineering/';
const generalName = 'claude-prompting-best-practices.md';
const builtInGeneral = builtIn('claude-session', general);
const fallback = [
  builtInGeneral,
  ...[opus5, opus48, sonnet5, fable5].map((text) => builtIn('claude-session', text)),
];

type Layout = ReturnType<typeof readGeneralPage>;
type Tags = Layout['tags'];

interface Session {
  layout: Layout;
  model: Model;
  /** Why this model, where the person did not name it in full. */
  guess?: string;
  page?: GuideSnapshot;
}

interface HandoffSchema extends PromptSchema {
  layout: Layout;
  documents: string[];
  outputStyle?: string;
  request: string;
}

const render = template<{
  tags: Tags;
  documents: Slot[];
  identity: string;
  steers: string[];
  request: string;
}>(handoff, String);

function readSession(pages: GuideSnapshot[], { coordinates }: ResolvedIntentIR): Session {
  const layout = readGeneralPage(pages.find((page) => !subjectOf(page)) ?? builtInGeneral);
  const stated = coordinates['model']?.value;
  const named = stated ? modelIn(stated) : pages[0] && subjectOf(pages[0]);
  if (stated && !named)
    throw new SkfError(
      `"${stated}" is no Claude model.`,
      'Name one like this: --model opus-5, sonnet-5, opus-4-8 or haiku-4-5.',
    );
  const newest = layout.models
    .filter(({ family }) => family === named?.family)
    .sort((a, b) => Number(b.version) - Number(a.version))[0];
  const usual = modelIn(layout.identity?.text ?? '') ?? layout.models[0] ?? { family: 'opus', version: '5' };
  const model = named?.version ? named : (newest ?? named ?? usual);
  const guess = !named
    ? 'no model was named, and the guide uses this one'
    : !stated
      ? 'the reference is its page'
      : named.version
        ? undefined
        : 'the newest of that family in the guide';
  return { layout, model, guess, page: pageFor(model, pages) };
}

/** Tags that no text in the prompt can close. Like a fence they grow, so that the text need not change. */
function unclosable(tags: Tags, texts: string[]): Tags {
  const text = texts.join('\n').toLowerCase();
  const closed = new Set(text.match(/(?<=<\s?\/\s?)\w+/g));
  for (let attempt = 1; ; attempt++) {
    const named = Object.entries(tags).map(
      ([role, tag]) => [role, attempt > 1 ? `${tag}_${attempt}` : tag] as const,
    );
    if (named.every(([, tag]) => !closed.has(tag.toLowerCase()))) return Object.fromEntries(named) as Tags;
  }
}

export const adapter: Adapter<Session, HandoffSchema> = {
  fallback,

  async fetchGuideSnapshot(shelf, intent) {
    const [first] = await shelf.open(home, [generalName]);
    if (!first) return [];
    const pages = subjectOf(first)
      ? [first, await shelf.readBeside(first, generalName)].filter((page) => page !== undefined)
      : [first];
    const { model, page } = readSession(pages, intent);
    const own = page ? undefined : await shelf.readBeside(first, pageName(model));
    return own && pageFor(model, [own]) ? [...pages, own] : pages;
  },

  capabilities: ({ pages, intent }) => readSession(pages, intent),

  derivePromptSchema({ intent, workspace }, { layout, model, guess, page }) {
    const { coordinates } = intent;
    const samples = page ? chooseSteers(page, phrase(intent.request).bare) : [];
    if (!samples) throw new GuideFault(`${page?.record.url} has no guidance under its headings`);
    const steers = samples.map(({ text, cite }, index): ContractElement => {
      const id = `steer-${index + 1}`;
      const proposal = { value: text.trim(), why: `advised for ${displayName(model)}` };
      return { id, label: `Steer: ${cite.heading}`, cite, optional: true, stated: coordinates[id], proposal };
    });
    const documents = documentSlots(intent, workspace).map((slot) => ({ ...slot, cite: layout.cite }));
    const value = displayName(model);
    const proposal = guess ? { value, why: guess } : undefined;
    const stated = coordinates['model'] && { ...coordinates['model'], value };
    const request = coordinates['request'] ?? { value: intent.request, words: [intent.request] };
    return {
      elements: [
        ...documents,
        { id: 'model', label: 'Model', cite: layout.identity?.cite, stated, proposal, amendment: proposal },
        ...steers,
        { id: 'request', label: 'Request', cite: layout.cite, stated: request },
      ],
      layout,
      documents: documents.map(({ id }) => id),
      outputStyle: workspace.outputStyle,
      request: request.value,
    };
  },

  project(slots, { layout, documents, request }) {
    const model = slotValue(slots, 'model') ?? '';
    const sample = layout.identity?.text
      .trim()
      .replace(/(?:Claude )?(?:Opus|Sonnet|Haiku|Fable|Mythos) \d(?:\.\d)?/g, model);
    const payload = render({
      tags: unclosable(
        layout.tags,
        slots.flatMap(({ label, value }) => [label, value]),
      ),
      documents: slots.filter(({ id }) => documents.includes(id)),
      identity: sample?.includes(model) ? sample : `You are running as ${model}.`,
      steers: slots.filter(({ id }) => id.startsWith('steer-')).map(({ value }) => value),
      request,
    });
    return { payload, usage: `Start a ${model} session with the text of the file as its first message.` };
  },

  validate({ payload }, { model, page }, { outputStyle = '', request }) {
    const flags: Flag[] = [];
    const name = displayName(model);
    if (!page)
      flags.push({
        code: 'model-fallback',
        message: `The guide has no page for ${name}, so the draft follows the general advice only.`,
      });
    for (const [place, text] of Object.entries({
      'The prompt': payload,
      'The output style of this workspace': outputStyle,
    })) {
      const words = page?.text.includes('reasoning_extraction') && reasoningRequest(text);
      if (words)
        flags.push({
          code: 'reasoning-echo-unsafe',
          message: `${place} says "${words}", which ${name} may refuse. Ask for evidence and conclusions instead.`,
        });
    }
    const refersBack =
      /^(?:continue|carry on|keep going|finish|fix|do)(?: (?:it|this|that|up))?\W*$|\b(?:(?:we|you|i) (?:discussed|talked about|left off|were doing)|as (?:discussed|before))\b/i.exec(
        request,
      )?.[0];
    const message = `A new session will not know what "${refersBack}" refers to. Add it with --context FILE or --set context="…".`;
    return {
      flags,
      warnings:
        refersBack && !/<source\w*>(?!Workspace|Compass|Past|Skills)/.test(payload)
          ? [{ code: 'missing-context', message }]
          : [],
    };
  },
};

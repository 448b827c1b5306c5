import { template } from '@skf/core/template';
import type { Adapter, ContractElement, PromptSchema, Slot } from '../../contract';
import { phrase } from '../../intent/phrase';
import { GuideFault } from '../../reference/snapshot';
import { slotValue } from '../../slots';
import { documentSlots } from './documents';
import { displayName, pageFor, pageName, subjectOf, type Layout } from './guide';
import handoff from './handoff.ejs';
import { fallback, readSession, type Session } from './session';
import { chooseSteers } from './steers';
import { missingContext, modelFlags } from './validate';

const home = 'https://platform.claude.com/docs/en/build-with-claude/prompt-engineering/';
const generalName = 'claude-prompting-best-practices.md';

type Tags = Layout['tags'];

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

  validate: ({ payload }, session, { elements, documents, outputStyle, request }) => ({
    flags: modelFlags(session, { 'The prompt': payload, 'The output style of this workspace': outputStyle }),
    warnings: elements.some(({ id, stated }) => stated && documents.includes(id))
      ? []
      : missingContext(request),
  }),
};

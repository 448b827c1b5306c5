import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Adapter, ContractElement, Finding, PromptSchema } from '../../contract';
import { builtIn } from '../../reference/snapshot';
import fallbackText from './fallback.md';
import { readCapabilities, readLabels, readTaxonomy, type ImageCapabilities } from './guide';
import { parameterNames, parameterSlots } from './parameters';
import { promptFillings } from './prompt-slots';

const home =
  'https://raw.githubusercontent.com/openai/codex/main/codex-rs/skills/src/assets/samples/imagegen/';
const fallback = [builtIn('gpt-image', fallbackText)];

export const adapter: Adapter<ImageCapabilities, PromptSchema & { warnings: Finding[] }> = {
  fallback,

  fetchGuideSnapshot(shelf) {
    const skill = join(process.env['CODEX_HOME'] || join(homedir(), '.codex'), 'skills/.system/imagegen');
    return shelf.open(existsSync(join(skill, 'SKILL.md')) ? skill : home, [
      'SKILL.md',
      'references/image-api.md',
    ]);
  },

  capabilities: ({ pages }) => readCapabilities(pages, fallback),

  derivePromptSchema({ pages, intent }, capabilities) {
    const { fillings, usualRatio } = promptFillings(intent, readTaxonomy(pages));
    const labels = readLabels(pages).map(({ id, label, hint, cite }): ContractElement => {
      const value = `infer the ${hint.replace(/["<>]/g, '')} from the request`;
      const unknown = hint.includes('(optional)')
        ? { optional: true }
        : { proposal: { value, why: 'the guide asks for it, and the intent does not say' } };
      const stated = intent.coordinates[id];
      const element = { id, label, cite, stated, ...(fillings[id] ?? unknown) };
      return stated?.given && id !== 'use-case' ? { ...element, stated, amendment: undefined } : element;
    });
    const { elements, warnings } = parameterSlots(intent, capabilities, usualRatio);
    return { elements: [...labels, ...elements], warnings };
  },

  project(slots) {
    const parameters = slots.flatMap(({ id, value }) => {
      const name = parameterNames[id];
      return name ? [[name, id === 'count' ? Number(value) : value] as const] : [];
    });
    const lines = slots
      .filter(({ id }) => !parameterNames[id])
      .map(({ label, value }) => `${label}: ${value}`);
    return {
      payload: lines.join('\n'),
      parameters: Object.fromEntries(parameters),
      usage:
        'Give it to Codex or the Images API. The parameters are for the API or CLI only: the built-in image tool takes none.',
    };
  },

  validate: (_draft, _capabilities, { warnings }) => ({ warnings }),
};

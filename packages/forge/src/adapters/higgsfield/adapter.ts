import { countTokens } from '@skf/skill-store/tokens';
import type { Adapter, ContractElement, Finding, PromptSchema } from '../../contract';
import { asSentence } from '../../intent/phrase';
import { builtIn } from '../../reference/snapshot';
import { slotValue } from '../../slots';
import fallbackText from './fallback.md';
import { readCapabilities, readParts, type VideoCapabilities } from './guide';
import { exclusionSlot, hasStartImage, promptProposals } from './prompt-slots';
import { settingSlots } from './settings';

const home = 'https://raw.githubusercontent.com/higgsfield-ai/skills/main/higgsfield-generate/references/';
const fallback = [builtIn('higgsfield', fallbackText)];

interface VideoSchema extends PromptSchema {
  description: string;
  /** The slots that follow the scene, each behind its label. */
  labelled: string[];
  warnings: Finding[];
}

export const adapter: Adapter<VideoCapabilities, VideoSchema> = {
  fallback,

  fetchGuideSnapshot: (shelf) => shelf.open(home, ['prompt-engineering.md', 'model-catalog.md']),

  capabilities: ({ pages }) => readCapabilities(pages, fallback),

  derivePromptSchema({ pages, intent }, capabilities) {
    const { coordinates } = intent;
    const proposals = promptProposals(intent);
    const parts = readParts(pages).flatMap(({ id, label, hint, cite }) => {
      const unknown = { value: `whichever suits the scene (${hint})`, why: 'the guide asks for it' };
      const part = (id: string, label: string): ContractElement => {
        const proposal = id in proposals || hasStartImage(intent) ? proposals[id] : unknown;
        return { id, label, cite, stated: coordinates[id], proposal, optional: !proposal };
      };
      if (id === 'subject') return [part(id, label), part('action', 'Action/motion')];
      return id === 'action' ? [] : part(id, label);
    });
    const settings = settingSlots(intent, capabilities);
    const startImage = {
      id: 'input-images',
      label: 'Start image',
      stated: coordinates['input-images'],
      optional: true,
    };
    return {
      elements: [...parts, exclusionSlot(intent, capabilities.positives), ...settings.elements, startImage],
      description: coordinates['description']?.value ?? '',
      labelled: parts.map(({ id }) => id).filter((id) => id !== 'subject' && id !== 'action'),
      warnings: settings.warnings,
    };
  },

  project(slots, { description, labelled }) {
    const value = (id: string) => slotValue(slots, id);
    const [subject = '', action = ''] = [value('subject'), value('action')];
    const isAsSaid = description.startsWith(subject) && description.endsWith(action);
    const scene = isAsSaid ? description : [subject, action].filter(Boolean).map(asSentence).join(' ');
    // What the scene already says is not said twice.
    const isNew = (words: string[]) => words.length === 0 || words.some((each) => !scene.includes(each));
    const details = slots.filter(
      ({ id, words }) => (labelled.includes(id) || id === 'avoid') && isNew(words),
    );
    const sentences = [
      scene,
      ...details.map(({ id, label, value }) =>
        id === 'avoid' || /^(?:the )?camera /i.test(value) ? value : `${label}: ${value}`,
      ),
    ];
    const [start, end] = value('input-images')?.split(', ') ?? [];
    const settings = {
      model: value('model'),
      duration: Number(value('duration')),
      aspect_ratio: value('ratio'),
      resolution: value('resolution'),
      start_image: start,
      end_image: end,
    };
    const format = [`${settings.duration}s`, settings.aspect_ratio]
      .filter((part) => part !== 'auto')
      .join(', ');
    return {
      payload: [format, ...sentences].map(asSentence).join(' '),
      parameters: settings,
      usage:
        'Paste it into Higgsfield, or pipe the file to "higgsfield generate create" with the parameters.',
    };
  },

  validate({ payload }, { tokens }, { warnings }) {
    const length = countTokens(payload);
    const message = `The prompt is about ${length} tokens long, and the guide advises ${tokens} at most. Nothing was cut.`;
    return { warnings: length > tokens ? [...warnings, { code: 'long-prompt', message }] : warnings };
  },
};

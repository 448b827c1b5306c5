import { SkfError } from '@skf/core/errors';
import type { Adapter, ContractElement, PromptSchema, Proposal } from '../../contract';
import { number } from '../../intent/numbers';
import { asSentence, pattern } from '../../intent/phrase';
import type { ResolvedIntentIR, Stated } from '../../intent/resolve-intent';
import { builtIn } from '../../reference/snapshot';
import { slotValue } from '../../slots';
import fallbackText from './fallback.md';
import { goalLength, readGoalGuide } from './guide';
import { playbookFor, type Playbook } from './playbooks';
import { directions, goalProposals } from './proposals';
import { responseIn, wording } from './wording';

const home = 'https://developers.openai.com/cookbook/examples/codex/using_goals_in_codex';
const fallback = [builtIn('codex-goals', fallbackText)];

interface GoalSchema extends PromptSchema {
  leads: { id: string; lead: string }[];
  verifiable: boolean;
}

function isVerifiable({ coordinates }: ResolvedIntentIR, { kind, checkable }: Playbook): boolean {
  const outcome = coordinates['outcome']?.value ?? '';
  const measured = pattern`\b(?:under|below|than|least|most|above|over|to|by|within) ~?${number}|[<>] ?\d|\d ?%|\d\+|\b(?:half|halve|zero|sub-second)\b|\dx\b`;
  const matterOfTaste =
    /\b(better|nicer?|cleaner|prettier|modern|improve|polish|robust|delightful|good|great|perfect|elegant|intuitive|everything|all (the )?bugs)\b/i;
  return (
    kind === 'research' ||
    Boolean(coordinates['verification']) ||
    measured.test(`${outcome} ${coordinates['constraints']?.value}`) ||
    (Boolean(checkable) && !matterOfTaste.test(outcome))
  );
}

/** The person's words with what they leave open, where they fill only part of an element. */
function completed(id: string, stated: Stated, usual: Proposal, compass?: string): Proposal | undefined {
  if (id === 'constraints' && compass && !stated.given)
    return {
      value: `${stated.value}; and ${compass}`,
      why: 'your words, plus the compass directions in scope',
    };
  if (id === 'stop' && !responseIn(stated.words))
    return { value: `${usual.value}. ${stated.value}`, why: 'your condition, after what to report' };
  return undefined;
}

export const adapter: Adapter<{ length: number }, GoalSchema> = {
  fallback,

  fetchGuideSnapshot: (shelf) => shelf.open(home, ['using_goals_in_codex.md']),

  capabilities: ({ pages }) => ({ length: goalLength(pages) }),

  derivePromptSchema({ pages, intent, workspace }) {
    const guide = readGoalGuide(pages);
    const playbook = playbookFor(intent.coordinates['outcome']?.value ?? '', intent.request);
    const proposals = goalProposals(playbook, intent, workspace);
    const elements = guide.elements.map(({ id, label, hint, cite }): ContractElement => {
      const said = intent.coordinates[id];
      const stated = said && { ...said, value: wording[id]?.(said.words) ?? said.value };
      const proposal = proposals[id] ?? {
        value: `settle this before you start (${hint.replace(/\.$/, '')})`,
        why: 'the guide asks for it, and the intent does not say',
      };
      const amendment = stated && completed(id, stated, proposal, directions(workspace));
      return { id, label, cite, stated, proposal, amendment };
    });
    const leads = guide.leads ?? readGoalGuide(fallback).leads ?? [];
    return { elements, leads, verifiable: isVerifiable(intent, playbook) };
  },

  project(slots, { leads }) {
    const sentences = leads.flatMap(({ id, lead }) => {
      const value = slotValue(slots, id);
      return value ? (id !== 'outcome' && /^ \w/.test(lead) ? ',' : '') + lead + value : [];
    });
    const others = slots.filter(({ id }) => !leads.some((each) => each.id === id));
    const goal = `${sentences.join('')}.`;
    return {
      payload: [goal, ...others.map(({ label, value }) => asSentence(`${label}: ${value}`))].join(' '),
      usage: 'Paste it into Codex 0.128.0 or later.',
    };
  },

  validate({ payload }, { length }, { verifiable }) {
    const actual = [...payload.replace(/^\/goal /, '')].length;
    if (actual > length)
      throw new SkfError(
        `The goal is ${actual} characters long, and Codex accepts ${length}.`,
        'Put the detail in a file and name that file in the intent, or shorten a slot with --set.',
      );
    const message =
      'Nothing shows when this outcome is reached, so Codex may stop early or never. Give a number or a check, or --set verification="…".';
    return { warnings: verifiable ? [] : [{ code: 'unverifiable-outcome', message }] };
  },
};

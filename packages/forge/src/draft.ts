// Grounds a bound request in its guide, partitions the slots, and has the adapter project and validate them.
import type { Binding } from './bind';
import type { Finding, Flag, Projection, Slot } from './contract';
import { listed } from './intent/phrase';
import type { ResolvedIntentIR } from './intent/resolve-intent';
import { GuideFault, isBuiltIn, type GuideSnapshot, type StalenessRecord } from './reference/snapshot';
import { partitionSlots, withSlotValues } from './slots';
import { transportFlags } from './transport';

export interface VendorPromptDraft extends Projection {
  adapter: string;
  intent: string;
  slots: Slot[];
  /** The optional slots that nothing filled. */
  leftOut: string[];
  provenance: ({ source: string } & StalenessRecord)[];
  flags: Flag[];
  warnings: Finding[];
}

export type SlotValues = Record<string, string>;

function conflictWarnings({ conflicts }: ResolvedIntentIR, slots: Slot[], payload: string): Finding[] {
  return conflicts.map(({ coordinate, words }) => {
    const value = slots.find(({ id }) => id === coordinate)?.value;
    const outcome = words.every((each) => payload.includes(each))
      ? 'The draft holds both, so settle on one'
      : value
        ? `The draft uses ${value}`
        : 'The last one counts';
    return {
      code: 'conflicting-values',
      message: `The intent says ${listed(words.map((each) => `"${each}"`))}. ${outcome}.`,
    };
  });
}

function project(
  binding: Binding,
  pages: GuideSnapshot[],
  values: SlotValues,
  fault?: string,
): VendorPromptDraft {
  const { entry, adapter, workspace } = binding;
  const derive = (intent: ResolvedIntentIR) => {
    const capabilities = adapter.capabilities({ pages, intent, workspace });
    return {
      intent,
      capabilities,
      schema: adapter.derivePromptSchema({ pages, intent, workspace }, capabilities),
    };
  };
  // The first pass names the slots. The second lets proposals and limits follow what was set.
  const first = derive(binding.intent);
  const { intent, capabilities, schema } =
    Object.keys(values).length > 0
      ? derive(withSlotValues(first.intent, values, first.schema.elements))
      : first;
  const slots = partitionSlots(schema.elements, intent.conflicts);
  const projection = adapter.project(slots, schema);
  const { flags = [], warnings } = adapter.validate(projection, capabilities, schema);

  const unguided = slots.filter(({ cite }) => cite && isBuiltIn(cite)).map(({ id }) => id);
  const staleness = fault
    ? `The guide was not used (${fault}). The draft rests on facts built into skf, which may be out of date.`
    : unguided.length > 0 &&
      `The guide does not cover ${listed(unguided)}, so facts built into skf were used, which may be out of date.`;
  return {
    adapter: entry.name,
    intent: intent.utterance,
    ...projection,
    slots,
    leftOut: schema.elements.filter(({ id }) => !slots.some((slot) => slot.id === id)).map(({ id }) => id),
    provenance: (fault ? pages.slice(0, 1) : pages).map(({ source, record }) => ({ source, ...record })),
    flags: [
      ...(staleness ? [{ code: 'stale-guide' as const, message: staleness }] : []),
      ...flags,
      ...transportFlags(projection.payload),
    ],
    warnings: [
      ...conflictWarnings(intent, slots, projection.payload),
      ...warnings,
      ...workspace.warnings.map((message) => ({ code: 'workspace', message })),
    ],
  };
}

export async function formDraft(binding: Binding, values: SlotValues = {}): Promise<VendorPromptDraft> {
  const { adapter, shelf } = binding;
  // The model decides which pages are fetched, so it cannot wait for the slots to be known.
  const intent = withSlotValues(binding.intent, values['model'] ? { model: values['model'] } : {}, [
    { id: 'model', label: 'Model' },
  ]);
  try {
    return project({ ...binding, intent }, await adapter.fetchGuideSnapshot(shelf, intent), values);
  } catch (error) {
    if (!(error instanceof GuideFault)) throw error;
    return project({ ...binding, intent }, adapter.fallback, values, error.message);
  }
}

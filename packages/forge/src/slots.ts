import { SkfError } from '@skf/core/errors';
import type { ContractElement, Slot } from './contract';
import type { Conflict, ResolvedIntentIR } from './intent/resolve-intent';

export const slotId = (label: string) =>
  label
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, '-')
    .replace(/^-|-$/g, '');

export const slotValue = (slots: Slot[], id: string) => slots.find((slot) => slot.id === id)?.value;

/** What the person said is relayed. Anything else is a proposal, and stays marked as one. */
export function partitionSlots(elements: ContractElement[], conflicts: Conflict[]): Slot[] {
  return elements.flatMap(({ stated, proposal, amendment, ...element }): Slot[] => {
    const said = { words: stated?.words ?? [], given: stated?.given };
    const isDisputed = stated && conflicts.some(({ coordinate }) => coordinate === element.id);
    const why = isDisputed ? 'the intent gives more than one value' : stated?.inPassing && 'named in passing';
    const guess = stated ? (amendment ?? (why && { value: stated.value, why })) : proposal;
    if (guess) return [{ ...element, kind: 'constitution', ...guess, ...said }];
    return stated?.value ? [{ ...element, kind: 'relay', value: stated.value, ...said }] : [];
  });
}

/** The intent with the person's own values for some slots, each named by its id, its label or a word of that. */
export function withSlotValues(
  intent: ResolvedIntentIR,
  values: Record<string, string>,
  elements: ContractElement[],
): ResolvedIntentIR {
  const coordinates = { ...intent.coordinates };
  let { conflicts } = intent;
  for (const [name, value] of Object.entries(values)) {
    const wanted = slotId(name);
    const element =
      elements.find(({ id, label }) => id === wanted || slotId(label) === wanted) ??
      elements.find(({ label }) => slotId(label).split('-').includes(wanted));
    if (!element)
      throw new SkfError(
        `This draft has no slot "${name}".`,
        `Set one of: ${elements.map(({ id }) => id).join(', ')}.`,
      );
    if (!value && !element.optional)
      throw new SkfError(`The slot "${name}" cannot be empty.`, `Give it a value: --set ${element.id}="…"`);
    coordinates[element.id] = { value, words: [value], given: true };
    conflicts = conflicts.filter(({ coordinate }) => coordinate !== element.id);
  }
  return { ...intent, coordinates, conflicts };
}

/** `slot=value` pairs. Nx cuts a lone `--set` at its commas, so pieces that name no slot are joined again. */
export function parseSlotValues(pieces: string[]): Record<string, string> {
  const pairs: [string, string][] = [];
  for (const piece of pieces) {
    const [, name, value = ''] = /^(\p{L}[\p{L}\d /()_-]{0,60})=([^]*)$/u.exec(piece) ?? [];
    const last = pairs.at(-1);
    if (name) pairs.push([slotId(name), value]);
    else if (last) last[1] += `,${piece}`;
    else throw new SkfError(`--set "${piece}" names no slot.`, 'Write it as --set slot=value.');
  }
  return Object.fromEntries(pairs.map(([name, value]) => [name, value.trim()]));
}

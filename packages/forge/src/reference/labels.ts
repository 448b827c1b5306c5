import { slotId } from '../slots';
import type { Citation } from './snapshot';

/** A slot as a guide lists it. */
export interface Labelled {
  label: string;
  hint: string;
  cite: Citation;
}

/**
 * Gives each of a guide's labels the id of the coordinate that it asks for. A label that was renamed is
 * known by its hint, and one that is new gets an id of its own.
 */
export function identify<Entry extends Labelled>(entries: Entry[], known: Record<string, RegExp>) {
  const ids = new Map<Entry, string>();
  for (const field of ['label', 'hint'] as const) {
    for (const [id, meaning] of Object.entries(known)) {
      const entry = entries.find((each) => !ids.has(each) && meaning.test(each[field]));
      if (entry && ![...ids.values()].includes(id)) ids.set(entry, id);
    }
  }
  return entries.map((entry) => ({ ...entry, id: ids.get(entry) ?? slotId(entry.label) }));
}

/** The two halves of "Label: hint". */
export function labelled(text: string, cite: Citation): Labelled[] {
  const [, label, hint] = /^([^:\n]{1,50}):\s+(.+)/.exec(text.trim()) ?? [];
  return label && hint ? [{ label, hint, cite }] : [];
}

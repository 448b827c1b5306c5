import { oneLine, terminalText, truncate, verbatimFence } from '@skf/core/safe-text';
import { template } from '@skf/core/template';
import type { Slot } from './contract';
import type { VendorPromptDraft } from './draft';
import { isBuiltIn, type Citation } from './reference/snapshot';
import source from './report.ejs';

const short = (text: string, length = 300) => truncate(oneLine(text.slice(0, length * 4)), length);

const place = (cite: Citation) =>
  isBuiltIn(cite) ? 'built-in facts' : `${cite.source.split(/[\\/]/).at(-1)}:${cite.line} "${cite.heading}"`;

function basis(slot: Slot): string {
  const { words, given, cite } = slot;
  const said =
    words.length > 0 &&
    (given ? 'you set it' : `you said ${words.map((each) => `"${short(each, 80)}"`).join(', ')}`);
  return [said, slot.kind === 'constitution' && slot.why, cite && place(cite)].filter(Boolean).join('; ');
}

const render = template<VendorPromptDraft & { fenced: string; basis: typeof basis; short: typeof short }>(
  source,
  oneLine,
);

/** The draft for a terminal: each slot with its basis, then the prompt itself, then what to beware of. */
export const draftReport = (draft: VendorPromptDraft) =>
  render({ ...draft, basis, short, fenced: verbatimFence(terminalText(draft.payload), 'text') });

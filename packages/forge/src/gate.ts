// The conversation in a terminal: questions for an intent that says too little, then accept, adjust or regenerate.
import { SkfError } from '@skf/core/errors';
import { oneLine, truncate } from '@skf/core/safe-text';
import { ask } from '@skf/core/terminal';
import type { Binding } from './bind';
import type { Slot } from './contract';
import { formDraft, type SlotValues, type VendorPromptDraft } from './draft';
import { GuideShelf } from './reference/guide-shelf';
import { draftReport } from './report';

type Askable = Pick<Slot, 'id' | 'label' | 'value' | 'optional'>;

const isProposed = ({ kind }: Slot) => kind === 'constitution';

/** The required slots that the intent says nothing about, where they are most of them. */
function openSlots({ slots }: VendorPromptDraft): Slot[] {
  const required = slots.filter(({ optional }) => !optional);
  const open = required.filter((slot) => isProposed(slot) && slot.words.length === 0);
  return open.length * 2 > required.length ? open : [];
}

/** An empty answer keeps the slot as it is, so a proposal stays flagged. */
async function askFor({ id, label, value, optional }: Askable): Promise<SlotValues> {
  const message = `${oneLine(label)} (Enter keeps it${optional ? ', - drops it' : ''})`;
  const answer = (
    await ask((prompts) => prompts.text({ message, placeholder: truncate(oneLine(value), 300) }))
  )?.trim();
  return answer ? { [id]: answer === '-' ? '' : answer } : {};
}

/** The proposals first, then what was said, then what was left out. */
async function pickSlots({ slots, leftOut }: VendorPromptDraft): Promise<Askable[]> {
  const options = [
    ...slots.filter(isProposed).map((slot) => ({ slot, note: ' (proposed)' })),
    ...slots.filter((slot) => !isProposed(slot)).map((slot) => ({ slot, note: '' })),
    ...leftOut.map((id) => ({ slot: { id, label: id, value: '' }, note: ' (left out)' })),
  ].map(({ slot, note }) => ({
    value: slot,
    label: oneLine(slot.label) + note,
    hint: truncate(oneLine(slot.value), 70),
  }));
  return ask((prompts) =>
    prompts.multiselect<Askable>({ message: 'Which slots? Space selects.', options, required: false }),
  );
}

const choices = [
  { value: 'accept', label: 'Accept', hint: 'write the prompt as it is' },
  { value: 'adjust', label: 'Adjust flagged slots' },
  { value: 'regenerate', label: 'Regenerate', hint: 'fetch the guide again and rebuild' },
];

export async function draftAtGate(binding: Binding, given: SlotValues): Promise<VendorPromptDraft> {
  let values = given;
  let draft = await formDraft(binding, values);
  const redraft = async (changed: SlotValues) => {
    try {
      draft = await formDraft(binding, { ...values, ...changed });
      values = { ...values, ...changed };
    } catch (error) {
      // One bad answer must not cost the person the others.
      if (!(error instanceof SkfError)) throw error;
      console.log(`\n${error.message}\nThe draft is unchanged.`);
    }
  };
  for (const slot of openSlots(draft)) await redraft(await askFor(slot));
  for (;;) {
    console.log(draftReport(draft));
    const choice = await ask((prompts) => prompts.select({ message: 'Use this draft?', options: choices }));
    if (choice === 'accept') return draft;
    if (choice === 'adjust') for (const slot of await pickSlots(draft)) await redraft(await askFor(slot));
    else {
      binding = { ...binding, shelf: new GuideShelf({ ...binding.shelf.options, refresh: true }) };
      await redraft({});
    }
  }
}

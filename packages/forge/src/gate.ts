// The conversation in a terminal: questions for an intent that says too little, then accept, adjust or regenerate.
import { SkfError } from '@skf/core/errors';
import { oneLine, truncate } from '@skf/core/safe-text';
import { ask } from '@skf/core/terminal';
import type { Binding } from './bind';
import type { Slot } from './contract';
import { formDraft, type SlotValues, type VendorPromptDraft } from './draft';
import { GuideShelf } from './reference/guide-shelf';
import { draftReport } from './report';

const isProposed = ({ kind }: Slot) => kind === 'constitution';

/** The required slots that the intent says nothing about, where they are most of them. */
function openSlots({ slots }: VendorPromptDraft): Slot[] {
  const required = slots.filter(({ optional }) => !optional);
  const open = required.filter((slot) => isProposed(slot) && slot.words.length === 0);
  return open.length * 2 > required.length ? open : [];
}

/** An empty answer keeps the slot as it is, so a proposal stays flagged. */
async function askFor({ id, label, value, optional }: Slot): Promise<SlotValues> {
  const message = `${oneLine(label)} (Enter keeps it${optional ? ', - drops it' : ''})`;
  const answer = (
    await ask((prompts) => prompts.text({ message, placeholder: truncate(oneLine(value), 300) }))
  )?.trim();
  return answer ? { [id]: answer === '-' ? '' : answer } : {};
}

async function pickSlots({ slots }: VendorPromptDraft): Promise<Slot[]> {
  const options = [...slots.filter(isProposed), ...slots.filter((slot) => !isProposed(slot))].map((slot) => ({
    value: slot.id,
    label: `${oneLine(slot.label)}${isProposed(slot) ? ' (proposed)' : ''}`,
    hint: truncate(oneLine(slot.value), 70),
  }));
  const ids = await ask((prompts) =>
    prompts.multiselect({ message: 'Which slots? Space selects.', options, required: false }),
  );
  return slots.filter(({ id }) => ids.includes(id));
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

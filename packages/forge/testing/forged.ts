import { join } from 'node:path';
import { bind, type ForgeRequest } from '../src/bind';
import { formDraft, type SlotValues } from '../src/draft';

/** A draft as the generator would form it: offline and in an empty workspace, unless the options say otherwise. */
export async function forged(intent: string, options: Partial<ForgeRequest> & { set?: SlotValues } = {}) {
  const graph = async () => ({ nodes: {}, dependencies: {} });
  const binding = await bind({
    intent,
    root: join(__dirname, 'no-workspace'),
    offline: true,
    graph,
    ...options,
  });
  const draft = await formDraft(binding, options.set);
  return {
    ...draft,
    slot: Object.fromEntries(draft.slots.map((slot) => [slot.id, slot])),
    codes: [...draft.flags, ...draft.warnings].map(({ code }) => code),
  };
}

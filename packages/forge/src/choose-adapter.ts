import { SkfError } from '@skf/core/errors';
import { ask, isInteractive } from '@skf/core/terminal';
import { adapterIndex, type AdapterEntry } from './adapter-index';
import { likelyModalities } from './intent/modality';
import { pattern, phrase } from './intent/phrase';
import { addressLength } from './intent/resolve-intent';
import type { GuideShelf } from './reference/guide-shelf';

export interface Choice {
  intent: string;
  adapter?: string;
  model?: string;
}

const mention = ({ names, models }: AdapterEntry) =>
  pattern`(?<![\w/-])(?:${models ?? names}|${names})(?![a-z])`;

/** The adapter that some words name, such as "the Codex Goals doc". */
export const adapterNamedBy = (words: string) => adapterIndex.find((entry) => mention(entry).test(words));

/** The adapters that the request leaves possible. The plainest sign that singles one out decides. */
async function candidateAdapters({ intent, model }: Choice, shelf: GuideShelf): Promise<AdapterEntry[]> {
  const { reference } = shelf.options;
  const { bare } = phrase(intent.trim());
  const modalities = likelyModalities(bare);
  const guideText = async () =>
    (reference && (await shelf.read(reference).catch(() => undefined))?.text) ?? '';
  const signs: ((entry: AdapterEntry) => unknown)[] = [
    (entry) => addressLength(bare, entry),
    (entry) => entry.address.test(reference ?? ''),
    (entry) => entry === adapterNamedBy(model ?? ''),
    async ({ content }) => content.test(await guideText()),
    // Further in, "goal" and "opus" may be ordinary words, so a name must agree with what is asked for.
    (entry) =>
      modalities.includes(entry.modality) &&
      mention(entry).test(bare.replace(/(?<!\/|as an? |codex )\bgoal/gi, '')),
    ({ modality }) => modalities.includes(modality),
  ];
  let candidates = adapterIndex;
  for (const sign of signs) {
    const fits = await Promise.all(candidates.map(sign));
    if (fits.some(Boolean)) candidates = candidates.filter((_, index) => fits[index]);
    if (candidates.length === 1) break;
  }
  return candidates;
}

export async function chooseAdapter(choice: Choice, shelf: GuideShelf): Promise<AdapterEntry> {
  const named = adapterIndex.filter(({ name }) => name === choice.adapter);
  const candidates = named.length > 0 ? named : await candidateAdapters(choice, shelf);
  if (candidates.length === 1 && candidates[0]) return candidates[0];
  if (isInteractive()) {
    const options = candidates.map((entry) => ({ value: entry, label: entry.name, hint: entry.makes }));
    return ask((prompts) => prompts.select({ message: 'What should this become?', options }));
  }
  throw new SkfError(
    'The intent fits more than one adapter.',
    ['Choose one:', ...candidates.map(({ name, makes }) => `  --adapter ${name.padEnd(14)}  ${makes}`)].join(
      '\n',
    ),
  );
}

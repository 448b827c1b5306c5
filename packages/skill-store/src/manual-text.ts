// Text between <!-- [MANUAL:id] --> and <!-- [/MANUAL:id] --> is the user's, and outlives every rewrite.
import { SkfError } from '@skf/core/errors';
import { withLineEnd } from '@skf/core/text-file';
import { createHash } from 'node:crypto';

export interface ManualBlock {
  id: string;
  /** With its markers. */
  text: string;
  isEmpty: boolean;
  /** The heading that it stands under. */
  heading?: string;
}

const marker = /<!-- *\[(\/?)MANUAL(?::([^\]\n]*))?\] *-->/gi;

export function manualBlocks(text: string, file: string): ManualBlock[] {
  const blocks: ManualBlock[] = [];
  const broken = (at: RegExpExecArray) =>
    new SkfError(
      `${file}:${text.slice(0, at.index).split('\n').length}: the marker ${at[0]} has no partner.`,
      'Put your text between <!-- [MANUAL:id] --> and <!-- [/MANUAL:id] -->, then run the command again.',
    );
  const idOf = (found: RegExpExecArray) => (found[2] ?? '').trim().toLowerCase();
  let open: RegExpExecArray | undefined;
  let heading: string | undefined;
  let from = 0;
  for (const found of text.matchAll(marker)) {
    if (!open && found[1]) throw broken(found);
    if (!open) open = found;
    else if (found[1] && idOf(found) === idOf(open)) {
      heading =
        text
          .slice(from, open.index)
          .match(/^#+ .*/gm)
          ?.at(-1) ?? heading;
      from = found.index + found[0].length;
      const isEmpty = text.slice(open.index + open[0].length, found.index).trim() === '';
      blocks.push({ id: idOf(open), text: text.slice(open.index, from), isEmpty, heading });
      open = undefined;
    }
  }
  if (open) throw broken(open);
  return blocks;
}

/** Puts each block into the empty one of its id, else at the end of its section, else at the end of the text. */
export function withManualBlocks(generated: string, blocks: ManualBlock[]): string {
  if (blocks.length === 0) return generated;
  const slots = manualBlocks(generated, '');
  const sections = generated.split(/^(?=#+ )/m).map((text) => ({ text, added: [] as string[] }));
  for (const block of blocks) {
    const slot = slots.findIndex(({ id }) => id === block.id);
    const empty = slot < 0 ? undefined : slots.splice(slot, 1)[0]?.text;
    const section =
      sections.find(({ text }) => (empty ? text.includes(empty) : text.startsWith(`${block.heading}\n`))) ??
      sections.at(-1);
    if (section && empty) section.text = section.text.replace(empty, () => block.text);
    else section?.added.push(block.text);
  }
  const last = sections.at(-1);
  return sections
    .map((section) => {
      if (section.added.length === 0) return section.text;
      return [section.text.trimEnd(), ...section.added].join('\n\n') + (section === last ? '\n' : '\n\n');
    })
    .join('');
}

/** Identifies what skf wrote in a file. MANUAL blocks, line ends, blank lines and trailing spaces do not count. */
export function generatedDigest(text: string, file: string): string {
  const hash = createHash('sha256');
  if (!file.endsWith('.md')) return hash.update(withLineEnd(text, '\n').trimEnd()).digest('hex').slice(0, 16);
  const generated = manualBlocks(text, file).reduce((rest, block) => rest.replace(block.text, ''), text);
  return hash
    .update(generated.replace(/\s(?<!\s\s)\s*\n/g, '\n').trim())
    .digest('hex')
    .slice(0, 16);
}

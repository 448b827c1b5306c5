import { probe, type ProbeOptions } from '@skf/core/probe';
import { oneLine, truncate } from '@skf/core/safe-text';
import { skillName } from '@skf/skill-store/skill-rules';
import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';

export interface Collection {
  folder: string;
  name: string;
}

const indexingLimitMs = 120_000;

/** The folders that qmd does not know yet. */
export async function unregistered(folders: string[], options: ProbeOptions): Promise<Collection[]> {
  const { root } = options;
  // qmd's names are global to the user, and two checkouts often share a folder name.
  const checkout = createHash('sha256').update(root).digest('hex').slice(0, 4);
  const listed = (await probe(['qmd', 'collection', 'list'], options)).output.split(/\s+/);
  return [...new Set(folders)]
    .map((folder) => ({ folder, name: skillName(`${basename(root)}-${folder}`, checkout) }))
    .filter(({ name }) => !listed.includes(name));
}

/** One after another, as they share a database. Returns a line about each. */
export async function register(collections: Collection[], options: ProbeOptions): Promise<string[]> {
  const lines: string[] = [];
  for (const { folder, name } of collections) {
    // A first run has no skills yet, and `qmd update` finds them later.
    mkdirSync(join(options.root, folder), { recursive: true });
    const add = ['qmd', 'collection', 'add', join(options.root, folder), '--name', name, '--mask', '**/*.md'];
    const { outcome, output } = await probe(add, { ...options, timeoutMs: indexingLimitMs });
    const cause = outcome === 'hangs' ? 'it did not finish' : truncate(oneLine(output), 200) || 'it failed';
    lines.push(
      outcome === 'works'
        ? `qmd now searches ${folder}/ as ${name}. Refresh it with: qmd update`
        : `Note: qmd did not register ${folder}/: ${cause}`,
    );
  }
  return lines;
}

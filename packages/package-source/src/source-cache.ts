import { dayMs } from '@skf/core/dates';
import { cacheFolder } from '@skf/core/cache-folder';
import { fileError, SkfError } from '@skf/core/errors';
import { applyChanges } from '@skf/core/file-changes';
import { withProgress } from '@skf/core/terminal';
import { readText } from '@skf/core/text-file';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ageOf, evictUnused, markUsed } from './cache-eviction';
import type { Pin } from './ecosystem';
import { NotCached } from './registry-errors';
import { withoutSecrets } from './repository-url';
import type { Workspace } from './workspace';

const cacheRoot = () => cacheFolder('sources-1');

// Keys hold addresses, and those may hold credentials, so only a digest is stored.
const entryPath = (kind: string, key: string) =>
  join(cacheRoot(), kind, createHash('sha256').update(key).digest('hex').slice(0, 32));

const filling = new Map<string, Promise<void>>();

/** A folder that is filled once and never changed. It appears by a rename, so it is whole or absent. */
export async function cachedFolder(
  key: string,
  { offline }: Workspace,
  fill: (draft: string) => Promise<void>,
): Promise<string> {
  const folder = entryPath('packages', key);
  await markUsed(folder);
  if (existsSync(folder)) return folder;
  const work = filling.get(folder) ?? fillFolder(folder, fill).finally(() => filling.delete(folder));
  filling.set(folder, work);
  await work;
  // The download stands even where the cache cannot be tidied.
  if (!offline) await evictUnused(cacheRoot()).catch(() => undefined);
  return folder;
}

async function fillFolder(folder: string, fill: (draft: string) => Promise<void>): Promise<void> {
  const drafts = join(cacheRoot(), 'drafts');
  let draft: string | undefined;
  try {
    for (const parent of [drafts, dirname(folder)]) mkdirSync(parent, { recursive: true });
    draft = mkdtempSync(join(drafts, 'draft-'));
    await fill(draft);
    renameSync(draft, folder);
  } catch (error) {
    if (error instanceof SkfError) throw error;
    // Otherwise another run got there first, with the same files.
    if (!existsSync(folder)) throw fileError('write', dirname(drafts), error);
  } finally {
    if (draft) rmSync(draft, { recursive: true, force: true });
  }
}

interface Question<Answer> {
  key: string;
  label: string;
  /** Whether the last answer will do without asking again. By default it does for a dependency's dependency. */
  stillHolds?(answer: Answer): boolean;
}

/** What a service answers, or last answered where that will do. Undefined stands for "no such thing". */
export async function cachedAnswer<Answer>(
  { key, label, stillHolds }: Question<Answer>,
  { offline, keepsAnswers }: Workspace,
  ask: () => Promise<Answer | undefined>,
): Promise<Answer | undefined> {
  const file = entryPath('answers', key);
  const last = readAnswer<Answer>(file);
  if (last?.answer && (offline || (stillHolds?.(last.answer) ?? keepsAnswers))) {
    await markUsed(file);
    return last.answer;
  }
  if (last && !last.answer && (offline || (keepsAnswers && ageOf(file) < dayMs))) return undefined;
  if (offline) throw new NotCached(label);
  const answer = await withProgress(`Looking up ${label}`, ask);
  keepAnswer(key, answer);
  return answer;
}

/** Which release a registry gives for a pin. The answer for a range also serves its exact version. */
export function cachedRelease<Answer extends { version: string; url: string; integrity?: string }>(
  registry: string,
  { name, version, range }: Pin,
  workspace: Workspace,
  ask: () => Promise<Answer | undefined>,
): Promise<Answer | undefined> {
  const wanted = version ?? range;
  const keyOf = (asked = '') => `${withoutSecrets(registry)} ${name} ${asked}`;
  // An answer that never led to an archive may have been wrong, or its address may have expired.
  const stillHolds = ({ integrity = '' }: Answer) =>
    Boolean(version ?? workspace.keepsAnswers) &&
    integrity.split(' ').some((checksum) => existsSync(entryPath('packages', checksum)));
  const question = { key: keyOf(wanted), label: wanted ? `${name}@${wanted}` : name, stillHolds };
  return cachedAnswer(question, workspace, async () => {
    const answer = await ask();
    if (answer && answer.version !== wanted) keepAnswer(keyOf(answer.version), answer);
    return answer;
  });
}

function keepAnswer(key: string, answer: unknown): void {
  const path = entryPath('answers', key);
  // The time makes each answer new, so that its file's age is its own.
  const content = JSON.stringify({ answer, at: Date.now() }, (field, value: unknown) =>
    field === 'url' ? withoutSecrets(String(value)) : value,
  );
  applyChanges(dirname(path), [{ path, content }]);
}

function readAnswer<Answer>(file: string): { answer?: Answer } | undefined {
  try {
    return JSON.parse(readText(file) ?? '') as { answer?: Answer };
  } catch {
    return undefined;
  }
}

import { cacheFolder } from '@skf/core/cache-folder';
import { fileError, SkfError, withoutCredentials } from '@skf/core/errors';
import { applyChanges } from '@skf/core/file-changes';
import { withProgress } from '@skf/core/terminal';
import { readText } from '@skf/core/text-file';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { entriesOf } from './folders';
import type { Workspace } from './workspace';

const day = 24 * 60 * 60 * 1000;

// Keys hold addresses, and those may hold credentials, so only a digest is stored.
const entryPath = (kind: string, key: string) =>
  join(cacheFolder('sources-1'), kind, createHash('sha256').update(key).digest('hex').slice(0, 32));

export class NotCached extends SkfError {
  /** `isKnown` where the cache knows of the package and lacks only its files. */
  constructor(
    label: string,
    readonly isKnown = false,
  ) {
    super(
      `${label} is not installed here and not in skf's cache.`,
      'Install it, or run the command once without --offline.',
    );
  }
}

const filling = new Map<string, Promise<void>>();

/** A folder that is filled once and never changed. It appears by a rename, so it is whole or absent. */
export async function cachedFolder(key: string, fill: (draft: string) => Promise<void>): Promise<string> {
  const folder = entryPath('packages', key);
  if (existsSync(folder)) return folder;
  const work = filling.get(folder) ?? fillFolder(folder, fill).finally(() => filling.delete(folder));
  filling.set(folder, work);
  await work;
  return folder;
}

async function fillFolder(folder: string, fill: (draft: string) => Promise<void>): Promise<void> {
  const drafts = join(cacheFolder('sources-1'), 'drafts');
  let draft: string | undefined;
  try {
    for (const parent of [drafts, dirname(folder)]) mkdirSync(parent, { recursive: true });
    removeAbandoned(drafts);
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

const ageOf = (path: string) => Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);

/** A killed run leaves its draft behind. */
function removeAbandoned(drafts: string): void {
  for (const draft of entriesOf(drafts).map(({ name }) => join(drafts, name))) {
    if (ageOf(draft) > day) rmSync(draft, { recursive: true, force: true });
  }
}

export interface Question {
  key: string;
  label: string;
  /** About an exact version or commit, whose answer cannot change. */
  isSettled?: boolean;
}

/** What a service answers, or last answered where that will do. Undefined stands for "no such thing". */
export async function cachedAnswer<Answer>(
  { key, label, isSettled }: Question,
  workspace: Workspace,
  ask: () => Promise<Answer | undefined>,
): Promise<Answer | undefined> {
  const file = entryPath('answers', key);
  const last = readAnswer<Answer>(file);
  if (last?.answer && (workspace.offline || workspace.keepsAnswers || isSettled)) return last.answer;
  if (last && (workspace.offline || (workspace.keepsAnswers && ageOf(file) < day))) return undefined;
  if (workspace.offline) throw new NotCached(label);
  const answer = await withProgress(`Looking up ${label}`, ask);
  keepAnswer(key, answer);
  return answer;
}

/** Which release a registry gives for a version or range. The answer for a range also serves its exact version. */
export function cachedRelease<Answer extends { version: string }>(
  { registry, name, version, range }: { registry: string; name: string; version?: string; range?: string },
  workspace: Workspace,
  ask: () => Promise<Answer | undefined>,
): Promise<Answer | undefined> {
  const wanted = version ?? range ?? 'latest';
  const keyOf = (asked: string) => `${withoutCredentials(registry)} ${name} ${asked}`;
  const label = wanted === 'latest' ? name : `${name}@${wanted}`;
  return cachedAnswer({ key: keyOf(wanted), label, isSettled: Boolean(version) }, workspace, async () => {
    const answer = await ask();
    if (answer && !version) keepAnswer(keyOf(answer.version), answer);
    return answer;
  });
}

function keepAnswer(key: string, answer: unknown): void {
  const path = entryPath('answers', key);
  // The time makes each answer new, so that its file's age is its own.
  applyChanges(dirname(path), [
    { path, content: withoutCredentials(JSON.stringify({ answer, at: Date.now() })) },
  ]);
}

function readAnswer<Answer>(file: string): { answer?: Answer } | undefined {
  try {
    return JSON.parse(readText(file) ?? '') as { answer?: Answer };
  } catch {
    return undefined;
  }
}

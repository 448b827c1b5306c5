// An entry's time of change is the day of its last use. Marking and evicting take the entry's lock, so an
// entry that a run has just been given is never the one that another run removes.
import { dayMs } from '@skf/core/dates';
import { existsSync, mkdtempSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { entriesOf, statusOf } from './folders';

const unusedMs = 90 * dayMs;

/** Zero for what is not there. */
export const ageOf = (path: string) => Date.now() - (statusOf(path)?.mtimeMs ?? Date.now());

/** A cache that is read-only, or partly another user's, still serves. */
async function ifOlder(entry: string, age: number, action: () => void): Promise<void> {
  if (ageOf(entry) <= age) return;
  const { withLock } = await import('@skf/core/file-lock');
  await withLock(entry, () => ageOf(entry) > age && action()).catch(() => undefined);
}

export const markUsed = (entry: string) =>
  ifOlder(entry, dayMs, () => utimesSync(entry, new Date(), new Date()));

/** Removes what has gone unused, and the drafts of killed runs. It looks once a day. */
export async function evictUnused(cache: string): Promise<void> {
  const mark = join(cache, 'last-eviction');
  if (existsSync(mark) && ageOf(mark) < dayMs) return;
  writeFileSync(mark, new Date().toISOString());
  const entries = (kind: string) => entriesOf(join(cache, kind)).map(({ name }) => join(cache, kind, name));
  const remove = (path: string) => rmSync(path, { recursive: true, force: true });
  for (const draft of entries('drafts')) await ifOlder(draft, dayMs, () => remove(draft));
  // An entry leaves by a rename, as it came, so that a kill leaves no half of one.
  const bin = mkdtempSync(join(cache, 'drafts/evicted-'));
  for (const [at, entry] of [...entries('packages'), ...entries('answers')].entries())
    await ifOlder(entry, unusedMs, () => renameSync(entry, join(bin, String(at))));
  remove(bin);
}

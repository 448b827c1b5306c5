import { SkfError } from '@skf/core/errors';
import { applyChanges, type FileChange } from '@skf/core/file-changes';
import { withLock } from '@skf/core/file-lock';
import { append, previewAddition } from '@skf/core/memory/append';
import { logEntry } from '@skf/core/memory/decision-log';
import { buildPathChange, preferencesFile } from '@skf/core/memory/preferences';
import { join } from 'node:path';
import type { BuildPath } from './build-paths';

export interface MemoryUpdates {
  remembered?: string;
  path?: BuildPath;
  previousName?: string;
}

/** For a dry run. */
export const previewMemory = (
  root: string,
  { remembered, path, previousName }: MemoryUpdates,
): FileChange[] => [
  ...(remembered ? [previewAddition(root, logEntry(remembered))] : []),
  ...(path ? [buildPathChange(root, path, previousName)] : []),
];

/** A path that cannot be saved is a warning, printed and returned. Words that cannot be are an error. */
export async function saveMemory(
  root: string,
  updates: MemoryUpdates,
  print = console.log,
): Promise<string[]> {
  const { remembered, path, previousName } = updates;
  if (remembered) await append(root, logEntry(remembered));
  if (!path) return [];
  try {
    await withLock(join(root, preferencesFile), () =>
      applyChanges(root, [buildPathChange(root, path, previousName)]),
    );
    return [];
  } catch (error) {
    if (!(error instanceof SkfError)) throw error;
    const warning = `⚠️ The path was not remembered. ${error.problem}`;
    print(warning);
    return [warning];
  }
}

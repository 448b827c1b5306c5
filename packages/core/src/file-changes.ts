import {
  chmodSync,
  existsSync,
  mkdirSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { fileError } from './errors';
import { readBytes } from './text-file';

/** A file to write, by its path from the workspace root. A null content deletes it. */
export interface FileChange {
  path: string;
  content: string | Buffer | null;
}

export interface PendingChange extends FileChange {
  action: 'CREATE' | 'UPDATE' | 'DELETE';
}

/** The changes that would alter a byte on disk. */
export function pendingChanges(root: string, changes: FileChange[]): PendingChange[] {
  return changes.flatMap((change): PendingChange[] => {
    const current = readBytes(resolve(root, change.path), Infinity);
    if (change.content === null) return current ? [{ ...change, action: 'DELETE' }] : [];
    if (current?.equals(Buffer.from(change.content))) return [];
    return [{ ...change, action: current ? 'UPDATE' : 'CREATE' }];
  });
}

/**
 * Writes every new content beside its file, and only then renames them into place, in order.
 * A full disk or an unwritable folder therefore changes nothing, and no file is ever half written.
 */
export function applyChanges(root: string, changes: FileChange[]): PendingChange[] {
  const pending = pendingChanges(root, changes);
  const steps = pending.map(({ path, content }) => {
    const named = resolve(root, path);
    // A rename would replace a link, such as CLAUDE.md to AGENTS.md, with a copy.
    const file = content !== null && existsSync(named) ? realpathSync(named) : named;
    return { path, content, file, draft: join(dirname(file), `.${basename(file)}.${process.pid}.skf-draft`) };
  });
  const madeFolders: string[] = [];
  let current = '';
  try {
    for (const { path, content, file, draft } of steps) {
      if (content === null) continue;
      current = path;
      const made = mkdirSync(dirname(file), { recursive: true });
      if (made) madeFolders.push(made);
      writeFileSync(draft, content);
      if (existsSync(file)) chmodSync(draft, statSync(file).mode);
    }
    for (const { path, content, file, draft } of steps) {
      current = path;
      if (content === null) rmSync(file, { force: true });
      else renameSync(draft, file);
      if (content === null) removeEmptyFolders(dirname(file), resolve(root));
    }
    return pending;
  } catch (error) {
    for (const { draft, file } of steps) {
      if (existsSync(draft)) rmSync(draft);
      const made = madeFolders.find((folder) => file.startsWith(folder));
      if (made) removeEmptyFolders(dirname(file), dirname(made));
    }
    throw fileError('write', current, error);
  }
}

function removeEmptyFolders(folder: string, keep: string): void {
  try {
    for (let empty = folder; empty !== keep; empty = dirname(empty)) rmdirSync(empty);
  } catch {
    // The first folder that still holds something ends the climb.
  }
}

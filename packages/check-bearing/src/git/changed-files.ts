import { groupBy } from '@skf/core/group-by';
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { isRegular, type FileVersion } from './files';
import type { Git } from './git';

/** A rename has both versions under different paths. A link or a submodule has neither. */
export interface ChangedFile {
  path: string;
  base?: FileVersion;
  head?: FileVersion;
  /** Absent for a binary, and for an untracked file until it is read. */
  lines?: { added: number; removed: number };
  untracked?: boolean;
}

/** Whatever the user's config and attributes say, git prints the same and runs no other program. */
export const diffArguments = (base: string, head: string | undefined, options: string[]) => [
  'diff',
  ...['--relative', '--find-renames', '--no-ext-diff', '--no-textconv', '--no-color'],
  ...['--ignore-submodules=dirty', '--submodule=short', '--diff-algorithm=myers'],
  ...options,
  ...(head ? [base, head] : [base]),
  '--',
];

/** What differs between two commits, or between a commit and the working tree with its untracked files. */
export async function changedFiles(git: Git, base: string, head?: string): Promise<ChangedFile[]> {
  const [diff, others] = await Promise.all([
    base === head ? '' : git.run(diffArguments(base, head, ['--raw', '--numstat', '--no-abbrev', '-z'])),
    head ? '' : git.run(['ls-files', '--others', '--exclude-standard', '-z']),
  ]);
  const files = parseDiff(diff, head === undefined);
  for (const path of others.split('\0').filter(Boolean)) {
    const isFile = lstatSync(join(git.root, path), { throwIfNoEntry: false })?.isFile();
    // After `git rm --cached` a path is both deleted and untracked.
    files.set(path, {
      base: files.get(path)?.base,
      path,
      head: isFile ? { path } : undefined,
      untracked: true,
    });
  }
  return [...files.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}

function parseDiff(diff: string, headIsOnDisk: boolean): Map<string, ChangedFile> {
  const files = new Map<string, ChangedFile>();
  const fields = diff.split('\0').reverse();
  const next = () => fields.pop() ?? '';
  for (let record = next(); record; record = next()) {
    if (record.startsWith(':')) {
      const [baseMode = '', headMode = '', baseBlob, headBlob, status = ''] = record.slice(1).split(' ');
      const from = next();
      const path = /^[RC]/.test(status) ? next() : from;
      files.set(path, {
        path,
        base: isRegular(baseMode) ? { path: from, blob: baseBlob } : undefined,
        head: isRegular(headMode) ? { path, blob: headIsOnDisk ? undefined : headBlob } : undefined,
      });
    } else {
      const [added, removed, ...name] = record.split('\t');
      const file = files.get(name.join('\t') || (next() && next()));
      if (file && added !== '-') file.lines = { added: Number(added), removed: Number(removed) };
    }
  }
  return files;
}

/** Each old path's new one. Git pairs no untracked file, so the others are paired where their paths end alike. */
export function renamesIn(files: ChangedFile[]): Map<string, string> {
  const renames = new Map(files.flatMap(({ base, head }) => (base && head ? [[base.path, head.path]] : [])));
  let loose = files.filter(({ base, head }) => !base !== !head);
  for (const segments of [4, 3, 2, 1]) {
    loose = [...groupBy(loose, ({ path }) => path.split('/').slice(-segments).join('/')).values()].flatMap(
      (alike) => {
        const [gone, come] = [alike.find(({ base }) => base), alike.find(({ head }) => head)];
        if (alike.length !== 2 || !gone || !come) return alike;
        renames.set(gone.path, come.path);
        return [];
      },
    );
  }
  return renames;
}

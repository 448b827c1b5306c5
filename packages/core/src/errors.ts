import { terminalText } from './safe-text';

/** A failure that the user can act on: what went wrong and why, then the next step. */
export class SkfError extends Error {
  constructor(
    readonly problem: string,
    readonly nextStep: string,
  ) {
    super(terminalText(withoutCredentials(`${problem}\n${nextStep}`)));
    // Nx offers a stack trace for any error that has one, and these need none.
    this.stack = undefined;
  }
}

export const errorCode = (error: unknown) => (error as NodeJS.ErrnoException | undefined)?.code;

export const errorMessage = (error: unknown) =>
  withoutCredentials((error as Error | undefined)?.message ?? String(error));

/** Drops the `user:token@` of every URL in the text. */
export const withoutCredentials = (text: string) => text.replace(/(:\/\/)(?!git@)[^\s/]*@/g, '$1');

const permission = ['permission denied', 'Check the owner and permissions of it and its folder'] as const;
const inTheWay = ['a file is where a folder should be', 'Move that file away'] as const;
const fileFaults: Record<string, readonly [cause: string, fix: string]> = {
  EACCES: permission,
  EPERM: permission,
  EEXIST: inTheWay,
  ENOTDIR: inTheWay,
  EISDIR: ['it is a folder', 'Name a file, or move the folder away'],
  EROFS: ['the file system is read-only', 'Use a writable folder'],
  ENOSPC: ['the disk is full', 'Free some space'],
  EDQUOT: ['the disk quota is used up', 'Free some space'],
};

export function fileError(action: 'read' | 'write', path: string, error: unknown): SkfError {
  const [cause, fix] = fileFaults[errorCode(error) ?? ''] ?? [errorMessage(error), 'Fix that'];
  return new SkfError(`Cannot ${action} ${path}: ${cause}.`, `${fix}, then run the command again.`);
}

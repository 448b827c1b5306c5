import { errorMessage, SkfError } from '@skf/core/errors';
import { simpleGit } from 'simple-git';

/** Git in the workspace root, which may lie below the repository's. Every path is relative to it. */
export interface Git {
  root: string;
  /** Throws when git fails. A silent "no", as from a merge-base that finds none, gives ''. */
  run(args: string[], input?: string): Promise<string>;
  catFile(args: string[], input: string): Promise<Buffer>;
}

// Credentials and config pass through. These would aim git elsewhere, as in a hook, or change what it prints.
const misleading = /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|EXTERNAL_DIFF|DIFF_OPTS|\w+_PATHSPECS)$/;

export function openGit(root: string): Git {
  const client = (input?: string) =>
    simpleGit({
      baseDir: root,
      input: () => input,
      allowEnvironment: Object.keys(process.env).filter(
        (name) => /^(GIT|SSH)_/.test(name) && !misleading.test(name),
      ),
      // By default a git that was killed counts as a success, and half a diff would pass for the whole.
      errors: (error, { exitCode }) =>
        error ?? (exitCode === 0 || exitCode === 1 ? undefined : new Error('it was stopped')),
      // By default a task ends 50 ms after git exits, even with output still in the pipe.
      completion: { onClose: true, onExit: false },
    });
  return {
    root,
    run: (args, input) => client(input).raw(args).catch(explain),
    catFile: (args, input) => (client(input).binaryCatFile(args) as Promise<Buffer>).catch(explain),
  };

  function explain(error: unknown): never {
    const message = errorMessage(error).trim();
    if (message.includes('spawn git ENOENT'))
      throw new SkfError('git was not found.', 'Install git, or add it to PATH.');
    if (message.includes('not a git repository'))
      throw new SkfError(
        `${root} is not in a git repository.`,
        'Run check-bearing in a clone, or run: git init',
      );
    throw new SkfError(`git failed: ${message.slice(-600)}`, 'Fix that, then run the command again.');
  }
}

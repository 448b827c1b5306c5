import { execFileSync } from 'node:child_process';
import { tempFolder, writeFiles, type Files } from './folders';
import { userEnv } from './programs';

export interface GitRepository {
  root: string;
  git(...args: string[]): string;
  /** Writes the files, commits everything, and returns the commit. */
  commit(files?: Files, message?: string): string;
}

/** A real repository on branch `main`, with no commit yet. */
export function gitRepository(root = tempFolder()): GitRepository {
  const git = (...args: string[]) =>
    execFileSync('git', args, { cwd: root, env: userEnv(), encoding: 'utf8', stdio: 'pipe' }).trim();
  git('init', '--quiet', '--initial-branch=main');
  git('config', 'user.name', 'skf tests');
  git('config', 'user.email', 'tests@example.invalid');
  git('config', 'commit.gpgsign', 'false');
  return {
    root,
    git,
    commit(files = {}, message = 'Change') {
      writeFiles(root, files);
      git('add', '--all');
      git('commit', '--quiet', '--allow-empty', '--message', message);
      return git('rev-parse', 'HEAD');
    },
  };
}

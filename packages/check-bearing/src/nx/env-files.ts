// Nx loads .env files into the environment, where what a change wrote looks like what CI gave.
import { SkfError } from '@skf/core/errors';
import { readText } from '@skf/core/text-file';
import { join, posix } from 'node:path';
import type { Git } from '../git/git';
import type { Refs } from './command-line';
import type { Task } from './task';

/** Such as .env, .env.local or app/.check-bearing.ci.env, but not .env.example. */
function isLoaded(path: string, tasks: Task[]): boolean {
  const [folder, name] = [posix.dirname(path), posix.basename(path)];
  const purpose = name.replace(/^\.env(?=\.|$)|\.env$/, '').replace(/\.local$/, '');
  const isFor = ({ root, targetName, configuration }: Task) =>
    ['.', root].includes(folder) &&
    ['', `.${targetName}`, `.${configuration}`, `.${targetName}.${configuration}`].includes(purpose);
  return (folder === '.' && purpose === '') || tasks.some(isFor);
}

/** An untracked file is the user's own, and a ref on the command line outranks the variable. */
export async function refuseTrackedRefs(git: Git, typed: Refs, tasks: Task[] = []): Promise<void> {
  const names = [!typed.base && 'NX_BASE', !typed.head && 'NX_HEAD'].filter(
    (name) => name && process.env[name],
  );
  if (names.length === 0) return;
  const setting = new RegExp(String.raw`^\s*(?:export\s+)?(${names.join('|')})\s*[=:]`, 'm');
  const paths = (await git.run(['ls-files', '-z', '--', '*.env', '*.env.*'])).split('\0');
  for (const path of paths.filter((path) => path && isLoaded(path, tasks))) {
    const name = setting.exec(readText(join(git.root, path)) ?? '')?.[1];
    if (name)
      throw new SkfError(
        `${path} is tracked and sets ${name}, so a change could pick what it is compared with.`,
        'Remove that line. Use defaultBase in nx.json, or give --base and --head on the command line.',
      );
  }
}

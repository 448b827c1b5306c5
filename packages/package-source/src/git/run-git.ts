import { errorCode, SkfError } from '@skf/core/errors';
import { patienceMs } from '@skf/core/http';
import { isInteractive } from '@skf/core/terminal';
import { megabyte } from '@skf/core/text-file';
import { execFile } from 'node:child_process';
import { devNull, tmpdir } from 'node:os';
import { promisify } from 'node:util';

export class GitFailure extends SkfError {}

// A git hook that runs skf passes on variables that would aim these commands at the user's own repository.
const ownRepository =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|COMMON_DIR|NAMESPACE|SHALLOW_FILE|PREFIX)$/;

/** Runs git with the user's own credentials and settings, but with no hook and no background work. */
export async function runGit(args: string[], url: string, { cwd = tmpdir(), timeoutMs = 600_000 } = {}) {
  const settings = [
    `core.hooksPath=${devNull}`,
    'core.fsmonitor=false',
    'core.longPaths=true',
    'maintenance.auto=false',
    'gc.auto=0',
    // git would hand a password in the URL to the user's helper, which stores it.
    ...(URL.parse(url)?.password ? ['credential.helper='] : []),
    'http.lowSpeedLimit=1',
    `http.lowSpeedTime=${Math.ceil(patienceMs() / 1000)}`,
  ];
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !ownRepository.test(name)));
  const quiet = isInteractive() ? {} : { GIT_TERMINAL_PROMPT: '0', GCM_INTERACTIVE: 'never' };
  try {
    const options = {
      cwd,
      env: { ...env, ...quiet, LC_ALL: 'C' },
      timeout: timeoutMs,
      maxBuffer: 256 * megabyte,
    };
    const configured = [...settings.flatMap((setting) => ['-c', setting]), ...args];
    return (await promisify(execFile)('git', configured, options)).stdout;
  } catch (error) {
    if (errorCode(error) === 'ENOENT')
      throw new SkfError('git was not found.', 'Install git, and put it on the PATH.');
    const { killed, stderr = '' } = error as { killed?: boolean; stderr?: string };
    const said = stderr
      .split('\n')
      .filter((line) => line.trim() && !/^(hint|warning):/.test(line))
      .slice(0, 2);
    throw new GitFailure(
      `git could not read ${url}: ${killed ? `no answer within ${timeoutMs / 1000} s.` : said.join(' ')}`,
      'Check the address, and that `git ls-remote` can read it with your credentials.',
    );
  }
}

import spawn from 'cross-spawn';
import { delimiter, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { errorCode } from './errors';

export interface Probed {
  outcome: 'works' | 'missing' | 'fails' | 'hangs';
  /** The start of what it printed, on either stream. */
  output: string;
}

export interface ProbeOptions {
  /** The workspace: its node_modules/.bin is searched too, however Nx was started. */
  root: string;
  timeoutMs?: number;
  env?: NodeJS.ProcessEnv;
}

const mostOutput = 64 * 1024;

/** Runs someone else's program to see whether it works. Never throws, and never outlasts the limit. */
export function probe([program = '', ...args]: readonly string[], options: ProbeOptions): Promise<Probed> {
  const { root, timeoutMs = 5000, env = process.env } = options;
  const pathKey = Object.keys(env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
  const path = [join(root, 'node_modules/.bin'), env[pathKey]].filter(Boolean).join(delimiter);
  // In a group of its own, so that a wrapper script's children can be ended with it.
  const detached = process.platform !== 'win32';
  return new Promise<Probed>((resolve) => {
    const child = spawn(program, args, {
      cwd: root,
      env: { ...env, [pathKey]: path, NO_COLOR: '1', DO_NOT_TRACK: '1', GH_NO_UPDATE_NOTIFIER: '1' },
      stdio: ['ignore', 'pipe', 'pipe'],
      detached,
    });
    const streams = [child.stdout, child.stderr];
    let output = '';
    const finish = (outcome: Probed['outcome']) => {
      clearTimeout(limit);
      streams.forEach((stream) => stream?.destroy());
      resolve({ outcome, output: stripVTControlCharacters(output).trim() });
    };
    const limit = setTimeout(() => {
      // It may have ended well, and left a daemon holding its output open.
      if (child.exitCode !== null) return finish(child.exitCode === 0 ? 'works' : 'fails');
      finish('hangs');
      if (detached && child.pid && !child.signalCode) process.kill(-child.pid, 'SIGKILL');
      else child.kill('SIGKILL');
    }, timeoutMs);
    for (const stream of streams)
      stream
        ?.setEncoding('utf8')
        .on('data', (text: string) => (output = (output + text).slice(0, mostOutput)));
    child.on('error', (error) => finish(errorCode(error) === 'ENOENT' ? 'missing' : 'fails'));
    child.on('close', (status) => finish(status === 0 ? 'works' : 'fails'));
  }).catch(() => ({ outcome: 'fails', output: '' }));
}

export const versionIn = ({ output }: Probed) => /(?<![\d.])\d+\.\d+(?:\.\d+)?/.exec(output)?.[0];

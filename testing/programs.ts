import { spawn } from 'node:child_process';
import { join } from 'node:path';

export const checkout = join(__dirname, '..');
export const skfBin = join(checkout, 'packages/cli/dist/bin.js');

export type Env = Record<string, string | undefined>;
export interface RunOptions {
  cwd: string;
  env?: Env;
}
export interface Ran {
  status: number | null;
  stdout: string;
  stderr: string;
  /** Both streams, in the order they arrived. */
  output: string;
}

/** A user's shell: nothing inherited from the CI job, npm script or Nx task that runs the tests. */
export function userEnv(env: Env = {}): Env {
  const inherited =
    /^(NX_|GITHUB_|GIT_(DIR|INDEX|WORK)|npm_(package|lifecycle|config_local_prefix)|(CI|FORCE_COLOR|INIT_CWD)$)/;
  const kept = Object.entries(process.env).filter(([name]) => !inherited.test(name));
  return {
    ...Object.fromEntries(kept),
    NX_DAEMON: 'false',
    NX_USE_LOCAL: 'true',
    NX_NO_CLOUD: 'true',
    NO_COLOR: '1',
    ...env,
  };
}

/** Asynchronous, so that a loopback server in the same process can answer the program. */
export function run(program: string, args: string[], { cwd, env }: RunOptions): Promise<Ran> {
  const child = spawn(program, args, { cwd, env: userEnv(env), stdio: ['ignore', 'pipe', 'pipe'] });
  const ran: Ran = { status: null, stdout: '', stderr: '', output: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text: string) => {
      ran[stream] += text;
      ran.output += text;
    });
  }
  return new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (status) => resolve({ ...ran, status }));
  });
}

export async function mustRun(program: string, args: string[], options: RunOptions): Promise<Ran> {
  const ran = await run(program, args, options);
  if (ran.status !== 0) throw new Error(`${program} ${args.join(' ')} exited ${ran.status}:\n${ran.output}`);
  return ran;
}

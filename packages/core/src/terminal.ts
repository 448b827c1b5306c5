import { SkfError } from './errors';
import { oneLine } from './safe-text';

/** Whether a person can answer. Nx leaves NX_INTERACTIVE true in CI, so the streams decide too. */
export const isInteractive = () =>
  Boolean(process.stdout.isTTY && process.stdin.isTTY) &&
  process.env['NX_INTERACTIVE'] !== 'false' &&
  ['', 'false', '0'].includes(process.env['CI'] ?? '');

export type Prompts = typeof import('@clack/prompts');

/** Asks one question. Ctrl-C ends the command before anything is written. */
export async function ask<Answer>(
  question: (prompts: Prompts) => Promise<Answer>,
): Promise<Exclude<Answer, symbol>> {
  const prompts = await import('@clack/prompts');
  const answer = await question(prompts);
  if (prompts.isCancel(answer)) throw new SkfError('Cancelled.', 'Nothing was written.');
  return answer as Exclude<Answer, symbol>;
}

export type Progress = <Result>(label: string, work: () => Promise<Result>) => Promise<Result>;

/** Says on stderr what is being waited for, once the wait is long enough to notice. */
export const withProgress: Progress = async (label, work) => {
  const start = Date.now();
  const say = (delay: number): NodeJS.Timeout =>
    setTimeout(() => {
      const waited = Math.round((Date.now() - start) / 1000);
      process.stderr.write(`${oneLine(label)}…${waited > 1 ? ` ${waited} s` : ''}\n`);
      timer = say(10_000);
    }, delay).unref();
  let timer = say(500);
  try {
    return await work();
  } finally {
    clearTimeout(timer);
  }
};

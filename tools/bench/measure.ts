import { tempFolder } from '@skf/testing/folders';
import { run, type RunOptions } from '@skf/testing/programs';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Command extends RunOptions {
  argv: string[];
  /** The exit codes of a good run. Default: 0. */
  statuses?: number[];
  /** Runs, untimed, before each run. */
  prepare?: () => unknown;
}

export interface Measurement {
  seconds: number;
  cpuSeconds: number;
  peakMb: number;
}

const usageFile = join(tempFolder(), 'usage');

/** With extra certificates, every Node process parses the whole store as it starts. Few users set them. */
const plainNode = { NODE_EXTRA_CA_CERTS: undefined };

async function once({ argv, statuses = [0], prepare, cwd, env }: Command): Promise<Measurement> {
  await prepare?.();
  const start = performance.now();
  const ran = await run('time', ['--quiet', '-f', '%U %S %M', '-o', usageFile, ...argv], {
    cwd,
    env: { ...plainNode, ...env },
  });
  const seconds = (performance.now() - start) / 1000;
  if (!statuses.includes(ran.status ?? -1))
    throw new Error(`${argv.join(' ')} exited ${ran.status}:\n${ran.output}`);
  const [user = 0, system = 0, peakKb = 0] = readFileSync(usageFile, 'utf8').split(' ').map(Number);
  return { seconds, cpuSeconds: user + system, peakMb: peakKb / 1024 };
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

export const geometricMean = (values: number[]) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/** Medians of whole processes under GNU time. The commands take turns, so a busy spell hits them alike. */
export async function sideBySide<Name extends string>(
  commands: Record<Name, Command>,
  rounds = 5,
): Promise<Record<Name, Measurement>> {
  const series = Object.entries<Command>(commands).map(([name, command]) => ({
    name,
    command,
    runs: [] as Measurement[],
  }));
  for (let round = 0; round < rounds; round++) {
    for (const { command, runs } of series) runs.push(await once(command));
  }
  const medians = series.map(({ name, runs }) => {
    const of = (key: keyof Measurement) => median(runs.map((measured) => measured[key]));
    return [name, { seconds: of('seconds'), cpuSeconds: of('cpuSeconds'), peakMb: of('peakMb') }];
  });
  return Object.fromEntries(medians) as Record<Name, Measurement>;
}

export const measure = async (command: Command, rounds?: number) =>
  (await sideBySide({ command }, rounds)).command;

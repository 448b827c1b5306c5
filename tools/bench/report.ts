import type { Measurement } from './measure';

export const show = ({ seconds, peakMb }: Measurement) => `${seconds.toFixed(2)} s, ${peakMb.toFixed(0)} MB`;

export const showWithCpu = (run: Measurement) => `${show(run)}, ${run.cpuSeconds.toFixed(2)} s CPU`;

export function printTable(header: string[], rows: (string | number)[][]): void {
  for (const row of [header, header.map(() => '---'), ...rows]) console.log(`| ${row.join(' | ')} |`);
  console.log();
}

/** Prints a figure beside its target. A miss makes the benchmark exit 1. */
export function target(name: string, value: number, bound: { atLeast: number } | { under: number }): void {
  const [met, wanted] =
    'under' in bound
      ? [value < bound.under, `under ${bound.under}`]
      : [value >= bound.atLeast, `at least ${bound.atLeast}`];
  console.log(`${met ? 'met   ' : 'MISSED'} ${name}: ${Number(value.toPrecision(3))} (target: ${wanted})`);
  if (!met) process.exitCode = 1;
}

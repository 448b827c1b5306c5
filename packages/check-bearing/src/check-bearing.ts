import type { Gate } from '@skf/core/compass/defaults';
import type { Options } from './executors/check-bearing/options';
import { commitSubjects } from './git/refs';
import type { Inspection } from './inspect';
import { deliver, type Destination } from './report/deliver';
import { reportOn, type Circumstances } from './report/report';
import { wholeChange } from './shares';

export async function circumstancesOf({ change, comparison }: Inspection): Promise<Circumstances> {
  return { now: new Date(), commits: await commitSubjects(change.git, comparison.base, comparison.tip) };
}

export const wantsJudge = ({ rulebook }: Inspection, options: Options) =>
  Boolean(
    options.briefs ??
    options.assessments ??
    (rulebook.directions.some(({ rules }) => !rules) && rulebook.judge),
  );

const wantsPage = ({ format, history }: Options) => format === 'html' || Boolean(history);

/** Judges the whole of an inspected change and delivers the reports. */
export async function concludeWhole(
  inspection: Inspection,
  options: Options,
  to: Destination,
  view: { gate: Gate; circumstances?: Circumstances },
) {
  const { share, judgement } = wantsJudge(inspection, options)
    ? await (await import('./judge/judge')).judge(inspection, options, view.circumstances?.commits ?? [])
    : { share: wholeChange(inspection), judgement: undefined };
  const report = reportOn(inspection, share, { ...view, judgement });
  const page = wantsPage(options)
    ? await (await import('./picture/picture')).picture(report, inspection.change.head, options.history ?? 0)
    : undefined;
  return { failed: report.failed, output: deliver(report, to, { isWhole: true, page }) };
}

import { once } from '@skf/core/once';
import { groupBy } from '@skf/core/group-by';
import { reportFolder, workspaceProject } from '@skf/core/compass/defaults';
import { stricterGate } from '@skf/core/scoring';
import { posix } from 'node:path';
import type { Options } from '../executors/check-bearing/options';
import { openGit } from '../git/git';
import { NoCompass } from '../no-compass';
import { deliver, deliverError, type Destination } from '../report/deliver';
import { reportOn } from '../report/report';
import { optionsAtBase } from './base-options';
import { isHashedAs, isReplayable, refuseOutdated, refuseUnhashed } from './cache-guard';
import { handedOver } from './handover';
import type { Task } from './task';
import { noCompass, variables } from './variables';

/** Tasks that compare the same trees share one inspection, however many projects there are. */
export async function* runTasks(root: string, tasks: Task[]) {
  const comparing = ({ options }: Task) =>
    JSON.stringify({ ...options, failOn: undefined, format: undefined });
  for (const group of groupBy(tasks, comparing).values()) {
    const run = runnerFor(root, group);
    for (const task of group) {
      const { project, options } = task;
      const folder = posix.join(options.outDir ?? reportFolder, project.replaceAll('..', '__'));
      const to: Destination = {
        root,
        folder,
        format: options.format,
        paths: isReplayable(task) ? 'relative' : 'absolute',
      };
      const { failed, output } = await run(task, to).catch((error: unknown) => {
        const { message, output } = deliverError(error, to);
        const isUnused = error instanceof NoCompass && !options.compass;
        return isUnused
          ? { failed: false, output: message }
          : { failed: true, output: `${message}\n\n${output}` };
      });
      yield { task: task.id, result: { success: !failed, terminalOutput: `${output}\n` } };
    }
  }
}

function runnerFor(root: string, tasks: Task[]) {
  const [{ options, typed }] = tasks as [Task];
  let reading: Promise<Map<Task, Options>> | undefined;
  const optionsAt = (base: string) => (reading ??= optionsAtBase(openGit(root), base, tasks));
  const baseCompass = async (base: string) =>
    typed.compass ?? [...(await optionsAt(base)).values()].find(({ compass }) => compass)?.compass;

  // The parsers load only where the hook has left nothing to go by.
  const pipeline = () => import('../check-bearing');
  const inspection = once(async () => {
    const [{ inspect }, { comparerFor }] = await Promise.all([
      import('../inspect'),
      import('./task-comparison'),
    ]);
    return inspect(root, options, { compare: comparerFor(tasks), baseCompass });
  });
  const circumstances = once(async () => (await pipeline()).circumstancesOf(await inspection()));
  const left = once(() => handedOver(root));
  const fresh = once(async () =>
    (await import('./dossier')).dossierOf(
      await inspection(),
      tasks.map((task) => task.root),
    ),
  );

  async function dossierFor(task: Task) {
    const dossier = isReplayable(task) ? left() : undefined;
    if (dossier && isHashedAs(task, dossier.fingerprints) && !(await baseCompass(dossier.comparison.base)))
      return dossier;
    const inspected = await fresh().catch((error: unknown) => {
      if (error instanceof NoCompass) refuseOutdated(task, { [variables.run]: noCompass });
      throw error;
    });
    refuseOutdated(task, inspected.fingerprints);
    return inspected;
  }

  return async (task: Task, to: Destination) => {
    refuseUnhashed(task);
    const dossier = await dossierFor(task);
    const { gate } = dossier.rulebook;
    const before = (await optionsAt(dossier.comparison.base)).get(task);
    const view = {
      gate: task.typed.failOn ?? before?.failOn ?? stricterGate(gate, task.options.failOn ?? gate),
      circumstances: isReplayable(task) ? undefined : await circumstances(),
    };
    const isWhole = task.root === workspaceProject.root;
    if (isWhole && !isReplayable(task))
      return (await pipeline()).concludeWhole(await inspection(), task.options, to, view);
    const share = dossier.shares.get(task.root) ?? dossier.untouched;
    const report = reportOn(dossier, share, { ...view, project: isWhole ? undefined : task.project });
    return { failed: report.failed, output: deliver(report, to, { isWhole }) };
  };
}

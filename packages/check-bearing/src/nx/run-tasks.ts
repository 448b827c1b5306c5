import type { ExecutorContext, TargetConfiguration } from '@nx/devkit';
import { once } from '@skf/code-reader/matching/source-file';
import { reportFolder, workspaceProject } from '@skf/core/compass/defaults';
import { posix } from 'node:path';
import { circumstancesOf, concludeWhole } from '../check-bearing';
import type { Options } from '../executors/check-bearing/options';
import type { Git } from '../git/git';
import { groupBy } from '../group-by';
import { inspect } from '../inspect';
import { deliver, deliverError, type Destination } from '../report/deliver';
import { reportOn } from '../report/report';
import { NoCompass, stricterGate } from '../rulebook';
import { projectShares } from '../shares';
import { optionsAtBase } from './base-options';
import { isReplayable, refuseOutdated, refuseUnhashed } from './cache-guard';
import { fingerprintsOf, noCompass } from './fingerprints';
import { typedRefs, variables } from './variables';

export interface Task {
  id: string;
  project: string;
  root: string;
  targetName: string;
  configuration?: string;
  config: TargetConfiguration<Options>;
  options: Options;
  /** What was typed on the command line, which outranks every file. */
  typed: Options;
}

export function taskOf(
  { projectsConfigurations }: ExecutorContext,
  id: string,
  { project, target: targetName, configuration }: { project: string; target: string; configuration?: string },
  options: Options,
): Task {
  const { root = '.', targets } = projectsConfigurations.projects[project] ?? {};
  const config: TargetConfiguration<Options> = targets?.[targetName] ?? {};
  const written = { ...config.options, ...config.configurations?.[configuration ?? ''] };
  const typed = Object.fromEntries(
    Object.entries(options).filter(([name, value]) => written[name as keyof Options] !== value),
  );
  const refs = options.since || options.target ? {} : typedRefs();
  return {
    id,
    project,
    root,
    targetName,
    configuration,
    config,
    typed,
    options: { ...options, base: refs.base ?? options.base, head: refs.head ?? options.head },
  };
}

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
  const [first] = tasks as [Task];
  let before = new Map<Task, Options>();
  const baseCompass = async (git: Git, base: string) => {
    before = await optionsAtBase(git, base, tasks);
    return first.typed.compass ?? tasks.map((task) => before.get(task)?.compass).find(Boolean);
  };
  const inspection = once(() => inspect(root, first.options, baseCompass));
  const fingerprints = once(async () => fingerprintsOf(await inspection()));
  const shares = once(async () =>
    projectShares(
      await inspection(),
      tasks.map((task) => task.root),
    ),
  );
  const circumstances = once(async () => circumstancesOf(await inspection()));

  return async (task: Task, to: Destination) => {
    refuseUnhashed(task);
    const inspected = await inspection().catch((error: unknown) => {
      if (error instanceof NoCompass) refuseOutdated(task, { [variables.run]: noCompass });
      throw error;
    });
    if (isReplayable(task)) refuseOutdated(task, await fingerprints());
    const { gate } = inspected.rulebook;
    const view = {
      gate: task.typed.failOn ?? before.get(task)?.failOn ?? stricterGate(gate, task.options.failOn ?? gate),
      circumstances: isReplayable(task) ? undefined : await circumstances(),
    };
    if (task.root === workspaceProject.root) return concludeWhole(inspected, task.options, to, view);
    const report = reportOn(inspected, (await shares()).shareOf(task.root), {
      ...view,
      project: task.project,
    });
    return { failed: report.failed, output: deliver(report, to, { isWhole: false }) };
  };
}

import type { ExecutorContext, TaskGraph } from '@nx/devkit';
import { runTasks, taskOf } from '../../nx/run-tasks';
import type { Options } from './options';

export default async function checkBearings(
  graph: TaskGraph,
  inputs: Record<string, Options>,
  _overrides: unknown,
  context: ExecutorContext,
) {
  const tasks = new Map(
    Object.values(graph.tasks).map(({ id, target }) => [id, taskOf(context, target, inputs[id] ?? {})]),
  );
  const results = await runTasks(context.root, [...tasks.values()]);
  return Object.fromEntries([...tasks].map(([id, task]) => [id, results.get(task)]));
}

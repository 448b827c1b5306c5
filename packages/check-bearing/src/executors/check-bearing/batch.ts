import type { ExecutorContext, TaskGraph } from '@nx/devkit';
import { runTasks } from '../../nx/run-tasks';
import { taskOf } from '../../nx/task';
import type { Options } from './options';

/** Results are yielded one by one: Nx prints the output of a batch that returns them together only from its cache. */
export default function checkBearings(
  graph: TaskGraph,
  inputs: Record<string, Options>,
  _overrides: unknown,
  context: ExecutorContext,
) {
  const tasks = Object.values(graph.tasks).map(({ id, target }) =>
    taskOf(context, id, target, inputs[id] ?? {}),
  );
  return runTasks(context.root, tasks);
}

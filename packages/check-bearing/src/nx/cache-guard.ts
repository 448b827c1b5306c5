// Nx caches a task that passes, so a task that would be stored under a hash that misses something must fail.
import { SkfError } from '@skf/core/errors';
import type { Task } from './run-tasks';
import { isOnceOnly, shareVariable, typedRefs, variables } from './variables';

const uncached = ({ targetName }: Task) =>
  `Set "cache": false on the target "${targetName}", or run the bin: skf check-bearing`;

/** Whether this task's result can be replayed later. */
export const isReplayable = ({ config, root }: Task) =>
  Boolean(config.cache) && !isOnceOnly(variables.run) && !isOnceOnly(shareVariable(root));

export function refuseUnhashed(task: Task): void {
  const { config, root, options } = task;
  if (!config.cache) return;
  if (!process.env[variables.run]) {
    throw new SkfError(
      `This task is cached, but ${variables.run} is not set, so its hash does not cover the git base. skf/plugin sets it before tasks run; it is missing from nx.json, or this is a distributed agent, where Nx calls no hook.`,
      uncached(task),
    );
  }
  const isInput = (name: string) =>
    config.inputs?.some((input) => typeof input === 'object' && 'env' in input && input.env === name);
  if (![variables.run, shareVariable(root)].every(isInput))
    throw new SkfError(
      'This task is cached without the env inputs that skf/plugin infers.',
      `Remove the target's own "inputs". Or else: ${uncached(task)}`,
    );

  const { target, since, compass, outDir, briefs, assessments, history, base, head, format } = options;
  const typed = typedRefs();
  const unseen = Object.entries({
    ...{ target, since, compass, outDir, briefs, assessments, history },
    ...{ base: base !== typed.base, head: head !== typed.head, format: format === 'html' },
  }).find(([, value]) => value);
  if (unseen && isReplayable(task))
    throw new SkfError(
      `This task is cached, but its hash does not cover the option "${unseen[0]}".`,
      uncached(task),
    );
}

export function refuseOutdated(task: Task, fingerprints: Record<string, string>): void {
  const differs = (name: string) => (process.env[name] ?? '') !== (fingerprints[name] ?? '');
  if (isReplayable(task) && [variables.run, shareVariable(task.root)].some(differs))
    throw new SkfError('The change was edited after Nx had hashed it.', 'Run the command again.');
}

// Nx caches a task that passes, so a task that would be stored under a hash that misses something must fail.
import { SkfError } from '@skf/core/errors';
import type { Task } from './task';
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

export const isHashedAs = ({ root }: Task, fingerprints: Record<string, string>) =>
  [variables.run, shareVariable(root)].every(
    (name) => (process.env[name] ?? '') === (fingerprints[name] ?? ''),
  );

export function refuseOutdated(task: Task, fingerprints: Record<string, string>): void {
  if (isReplayable(task) && !isHashedAs(task, fingerprints))
    throw new SkfError(
      'The change is no longer the one that Nx hashed.',
      'Run the command again, or add --skip-nx-cache.',
    );
}

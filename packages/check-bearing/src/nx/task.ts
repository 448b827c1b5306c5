import type { ExecutorContext, Target, TargetConfiguration } from '@nx/devkit';
import type { Options } from '../executors/check-bearing/options';
import { typedRefs } from './variables';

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

export function taskOf(context: ExecutorContext, id: string, target: Target, given: Options): Task {
  const { project, target: targetName, configuration } = target;
  const { root = '.', targets } = context.projectsConfigurations.projects[project] ?? {};
  const config: TargetConfiguration<Options> = targets?.[targetName] ?? {};
  const written = { ...config.options, ...config.configurations?.[configuration ?? ''] };
  const typed = Object.fromEntries(
    Object.entries(given).filter(([name, value]) => written[name as keyof Options] !== value),
  );
  // `nx affected` keeps --base and --head to itself, so they come by way of the hook.
  const { base = given.base, head = given.head } = given.since || given.target ? {} : typedRefs();
  return { id, project, root, targetName, configuration, config, typed, options: { ...given, base, head } };
}

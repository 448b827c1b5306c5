import type { PromiseExecutor } from '@nx/devkit';
import { runTasks } from '../../nx/run-tasks';
import { taskOf } from '../../nx/task';
import type { Options } from './options';

const checkBearing: PromiseExecutor<Options> = async (options, context) => {
  const { projectName: project = '', targetName: target = '', configurationName: configuration } = context;
  const task = taskOf(context, project, { project, target, configuration }, options);
  const { value } = await runTasks(context.root, [task]).next();
  process.stdout.write(value?.result.terminalOutput ?? '');
  return { success: value?.result.success ?? false };
};

export default checkBearing;

import type { PromiseExecutor } from '@nx/devkit';
import { runTasks, taskOf } from '../../nx/run-tasks';
import type { Options } from './options';

const checkBearing: PromiseExecutor<Options> = async (options, context) => {
  const { projectName: project = '', targetName: target = '', configurationName: configuration } = context;
  const task = taskOf(context, { project, target, configuration }, options);
  const result = (await runTasks(context.root, [task])).get(task);
  process.stdout.write(result?.terminalOutput ?? '');
  return { success: result?.success ?? false };
};

export default checkBearing;

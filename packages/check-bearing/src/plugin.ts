// Nx loads this for every command, so whatever is slow to load waits until check-bearing is asked for.
import type { CreateNodesV2, PreTasksExecution, TargetConfiguration } from '@nx/devkit';
import { defaultTargetName, pluginName, reportFolder, workspaceProject } from '@skf/core/compass/defaults';

import { join } from 'node:path';
import { readCommandLine } from './nx/command-line';
import { shareVariable, variables, setUnhashed } from './nx/variables';

interface PluginOptions {
  targetName?: string;
}

export const name = pluginName;

const target = (root: string, files: string[], description: string): TargetConfiguration => ({
  executor: 'skf:check-bearing',
  cache: true,
  inputs: [...files, { env: variables.run }, { env: shareVariable(root) }],
  outputs: [`{workspaceRoot}/${reportFolder}/{projectName}/alignment.*`],
  metadata: { description },
});

export const createNodes: CreateNodesV2<PluginOptions> = [
  '{nx.json,**/project.json,**/package.json}',
  async (files, options, { workspaceRoot }) => {
    const { projectRoots } = await import('./workspace/project-roots');
    const { readText } = await import('@skf/core/text-file');
    const targetName = options?.targetName ?? defaultTargetName;
    const roots = projectRoots(files, (path) => readText(join(workspaceRoot, path)));
    const ownShare = "Judge this project's share of the change against the compass.";
    const everyFile = ['{workspaceRoot}/**/*', `!{workspaceRoot}/${reportFolder}/**/*`];
    const whole = target(workspaceProject.root, everyFile, 'Judge the whole change against the compass.');
    roots.delete(workspaceProject.root);
    return [
      [
        'nx.json',
        {
          projects: {
            [workspaceProject.root]: { name: workspaceProject.name, targets: { [targetName]: whole } },
          },
        },
      ],
      ...[...roots].map(([root, file]) => {
        const targets = { [targetName]: target(root, ['{projectRoot}/**/*'], ownShare) };
        return [file, { projects: { [root]: { targets } } }] as const;
      }),
    ];
  },
];

/** Nx passes --base to no task and no input, so what the verdict depends on is put into env inputs here. */
export const preTasksExecution: PreTasksExecution<PluginOptions> = async (
  options,
  { argv, workspaceRoot },
) => {
  const commandLine = readCommandLine(argv, options?.targetName ?? defaultTargetName);
  setUnhashed(commandLine.refs);
  if (!commandLine.namesTarget) return;
  // A bundle of its own, which other commands then need not even parse.
  const { beforeTasks } = (await import(join(__dirname, 'nx/hook.js'))) as typeof import('./nx/hook');
  await beforeTasks(workspaceRoot, commandLine);
};

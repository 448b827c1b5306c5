import { posix } from 'node:path';
import type { Options } from '../executors/check-bearing/options';
import { textsOf, versionAt } from '../git/files';
import type { Git } from '../git/git';
import { jsonIn } from '../workspace/project-roots';
import type { Task } from './task';

type Target = { options?: Options; configurations?: Record<string, Options> };
type Targets = Record<string, Target | Target[] | undefined>;

/** The options that the base's files give each task's target, so that a change cannot loosen them for itself. */
export async function optionsAtBase(git: Git, base: string, tasks: Task[]): Promise<Map<Task, Options>> {
  const paths = tasks.flatMap(({ root }) =>
    ['package.json', 'project.json'].map((name) => posix.join(root, name)),
  );
  const [nxJson, ...texts] = await textsOf(
    git,
    ['nx.json', ...paths].map((path) => versionAt(base, path)),
  );
  const { targetDefaults = {} } = jsonIn<{ targetDefaults: Targets }>(nxJson);
  return new Map(
    tasks.map((task, index) => {
      const layers = [
        targetDefaults['skf:check-bearing'] ?? targetDefaults[task.targetName],
        jsonIn<{ nx: { targets?: Targets } }>(texts[2 * index]).nx?.targets?.[task.targetName],
        jsonIn<{ targets: Targets }>(texts[2 * index + 1]).targets?.[task.targetName],
      ].flat();
      const options = [
        ...layers.map((layer) => layer?.options),
        ...layers.map((layer) => layer?.configurations?.[task.configuration ?? '']),
      ];
      return [task, Object.assign({}, ...options) as Options];
    }),
  );
}

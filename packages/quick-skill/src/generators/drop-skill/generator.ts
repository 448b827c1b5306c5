import type { GeneratorCallback, Tree } from '@nx/devkit';
import { isDryRun, printChanges, writeChanges } from '@skf/core/generator';
import { openStore } from '@skf/skill-store/settings';
import { planDropping } from '../../drop-skill';
import { writePlanned } from '../../store-skills';
import type { Options } from './options';

export default async function dropSkillGenerator(
  tree: Tree,
  { name, force }: Options,
): Promise<GeneratorCallback> {
  const store = await openStore(tree.root);
  const plan = () => planDropping(store, name, force);
  if (isDryRun()) return writeChanges(tree, plan().changes);
  return async () => {
    const { changes, lines } = await writePlanned(store, plan);
    printChanges(changes);
    lines.forEach((line) => console.log(line));
  };
}

import type { Tree } from '@nx/devkit';
import { writeChanges } from '@skf/core/generator';
import { openStore } from '@skf/skill-store/settings';
import { registration } from '../../registration';

export default async function initGenerator(tree: Tree) {
  return writeChanges(tree, registration(await openStore(tree.root)));
}

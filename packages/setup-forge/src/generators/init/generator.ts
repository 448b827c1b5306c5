import type { Tree } from '@nx/devkit';
import { writeChanges } from '@skf/core/generator';
import { registration } from '../../registration';

export default async function initGenerator(tree: Tree) {
  return writeChanges(tree, await registration(tree.root));
}

import type { GeneratorCallback, Tree } from '@nx/devkit';
import { pendingChanges, applyChanges, type FileChange, type PendingChange } from './file-changes';
import { oneLine } from './safe-text';

export const isDryRun = () => process.env['NX_DRY_RUN'] === 'true';

/** Lists written files the way Nx does. */
export function printChanges(changes: PendingChange[]): void {
  for (const { action, path } of changes) console.log(`${action} ${oneLine(path)}`);
}

/**
 * Hands a pipeline's files to Nx. A dry run shows them through the Tree. A real run writes them in
 * the returned callback, because the Tree's flush truncates each file before it writes.
 */
export function writeChanges(tree: Tree, changes: FileChange[]): GeneratorCallback {
  if (isDryRun()) {
    for (const { path, content } of pendingChanges(tree.root, changes)) {
      if (content === null) tree.delete(path);
      else tree.write(path, content);
    }
  }
  return () => printChanges(applyChanges(tree.root, changes));
}

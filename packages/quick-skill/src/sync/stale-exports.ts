import { pendingChanges } from '@skf/core/file-changes';
import { exportSkills } from '@skf/skill-store/export-skills';
import type { SkillStore } from '@skf/skill-store/settings';

/** The files in which agents would find something other than the stored skills. */
export async function staleExports(store: SkillStore): Promise<string[]> {
  const paths = pendingChanges(store.root, exportSkills(store).changes).map(({ path }) => path);
  if (paths.length === 0) return [];
  // A team may keep .claude/ out of git. A fresh clone lacks those copies, and is not out of date for it.
  const { simpleGit } = await import('simple-git');
  const ignored = await simpleGit(store.root)
    .checkIgnore(paths)
    .catch((): string[] => []);
  return paths.filter((path) => !ignored.includes(path));
}

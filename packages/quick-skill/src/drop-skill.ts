import { pendingChanges, type PendingChange } from '@skf/core/file-changes';
import { exportsAreOn, exportSkills } from '@skf/skill-store/export-skills';
import type { SkillStore } from '@skf/skill-store/settings';
import { removeSkill } from '@skf/skill-store/skill-changes';
import { findSkill, listSkills } from '@skf/skill-store/stored-skills';

/** The changes that remove a skill and its exports, and what to tell the user. */
export function planDropping(
  store: SkillStore,
  name: string,
  force = false,
): { changes: PendingChange[]; lines: string[] } {
  const skill = findSkill(store, name);
  const removal = removeSkill(store, skill, force);
  const others = listSkills(store).filter((other) => other.name !== skill.name);
  const exported = exportsAreOn(store) ? exportSkills(store, others) : { changes: [], warnings: [] };
  const kept = removal.find(({ content }) => content !== null);
  const changes = pendingChanges(store.root, [...exported.changes, ...removal]);
  return {
    changes,
    lines: [...(kept ? [`Your MANUAL text is kept in ${kept.path}.`] : []), ...exported.warnings],
  };
}

import { errorMessage } from '@skf/core/errors';
import { applyChanges, pendingChanges, type FileChange } from '@skf/core/file-changes';
import { withLock } from '@skf/core/file-lock';
import { exportsAreOn, exportSkills, type SkillExport } from '@skf/skill-store/export-skills';
import type { SkillStore } from '@skf/skill-store/settings';
import { saveSkill } from '@skf/skill-store/skill-changes';
import { listSkills, type StoredSkill } from '@skf/skill-store/stored-skills';
import { join } from 'node:path';
import type { MadeSkill, Workspace } from './make-skill';

export interface Failure {
  target: string;
  error: string;
}

/** What a run made. */
export interface Batch {
  made: MadeSkill[];
  failures: Failure[];
  /** Set where one skill's refusal to be overwritten should not stop the others. */
  isMany?: boolean;
}

export interface Outcome {
  skills: (MadeSkill & { folder: string; changed: boolean })[];
  failures: Failure[];
  /** Absent while exports are off. */
  exported?: Omit<SkillExport, 'changes'>;
  changes: FileChange[];
}

/** The changes that store a batch and show it to the agents. */
export function planStoring(
  { store, force }: Workspace,
  batch: Batch,
  exporting = exportsAreOn(store),
): Outcome {
  const outcome: Outcome = { skills: [], failures: [...batch.failures], changes: [] };
  const saved = new Map<string, StoredSkill>();
  for (const made of batch.made) {
    try {
      const { skill, changes } = saveSkill(store, made.draft, force);
      const pending = pendingChanges(store.root, changes);
      saved.set(skill.name, skill);
      outcome.changes.push(...pending);
      outcome.skills.push({ ...made, folder: skill.folder, changed: pending.length > 0 });
    } catch (error) {
      if (!batch.isMany) throw error;
      outcome.failures.push({ target: made.draft.metadata.source_package, error: errorMessage(error) });
    }
  }
  if (!exporting) return outcome;
  const skills = [...listSkills(store).filter(({ name }) => !saved.has(name)), ...saved.values()];
  const { changes, ...exported } = exportSkills(store, skills, outcome.changes);
  return { ...outcome, exported, changes: [...outcome.changes, ...changes] };
}

/** Plans and writes under one lock, so that two runs at once both end up in AGENTS.md. */
export function writePlanned<Plan extends { changes: FileChange[] }>(
  store: SkillStore,
  plan: () => Plan,
): Promise<Plan> {
  return withLock(join(store.root, store.folder), () => {
    const planned = plan();
    applyChanges(store.root, planned.changes);
    return planned;
  });
}

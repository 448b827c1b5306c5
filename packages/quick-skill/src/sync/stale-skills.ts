import { errorMessage } from '@skf/core/errors';
import { listSkills, type StoredSkill } from '@skf/skill-store/stored-skills';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { dependencySkills } from '../dependency-skills';
import { jobFor, sourceOf, type SkillJob, type Workspace } from '../make-skill';
import { apiFingerprint } from '../tracking';

export interface StaleSkill {
  reason: string;
  /** Absent where only a person can mend it. */
  job?: SkillJob;
}

async function staleVersions(workspace: Workspace, skills: StoredSkill[]): Promise<StaleSkill[]> {
  if (!skills.some(({ metadata }) => metadata.follows === 'version')) return [];
  const pairs = await dependencySkills(workspace, skills);
  const split = new Set(
    pairs.flatMap(({ dependency, isMisdescribed }) =>
      isMisdescribed && dependency.runtime ? dependency.name : [],
    ),
  );
  return pairs.flatMap(({ dependency: { name, version, projects, runtime }, skill, job }) => {
    // Nothing locks, pins or installs it here, so there is no version to compare with.
    if (version === undefined) return [];
    if (skill && skill.metadata.source_version !== version) {
      return {
        job,
        reason: `${skill.folder} describes ${name} ${skill.metadata.source_version}, and the workspace uses ${version}`,
      };
    }
    return split.has(name) && (skill || runtime)
      ? { job, reason: `${name} ${version}, used by ${projects.join(', ')}, needs a skill of its own` }
      : [];
  });
}

async function staleApi(workspace: Workspace, skill: StoredSkill): Promise<StaleSkill[]> {
  const job = jobFor(skill);
  const { api_fingerprint, source_package } = skill.metadata;
  try {
    const source = await sourceOf({ ...workspace, offline: true }, job);
    if ((await apiFingerprint(source, workspace.store.root, job.scope)) === api_fingerprint) return [];
    return [{ job, reason: `${skill.folder} no longer matches the API of ${source_package}` }];
  } catch (error) {
    const cause = errorMessage(error).split('\n')[0];
    const ways = `If it is gone, run "nx g skf:drop-skill ${skill.name}". If it has a new name, run "nx g skf:quick-skill NEW --name ${skill.name} --force".`;
    return [
      { reason: `${skill.folder} describes ${source_package}, which cannot be read. ${cause} ${ways}` },
    ];
  }
}

/** Decided from lockfiles and the workspace's own source: no dependency is parsed and no service is asked. */
export async function staleSkills(workspace: Workspace): Promise<StaleSkill[]> {
  const { store } = workspace;
  const skills = listSkills(store);
  const stale = await staleVersions(workspace, skills);
  for (const skill of skills) {
    if (skill.metadata.follows === 'api') stale.push(...(await staleApi(workspace, skill)));
    const isWhole = existsSync(join(store.root, skill.folder, 'SKILL.md'));
    if (
      !isWhole &&
      skill.metadata.follows !== 'nothing' &&
      !stale.some(({ job }) => job?.name === skill.name)
    ) {
      stale.push({ job: jobFor(skill), reason: `${skill.folder} has no SKILL.md` });
    }
  }
  return stale;
}

import { workspaceDependencies, type WorkspaceDependency } from '@skf/package-source/workspace-dependencies';
import { listSkills, type StoredSkill } from '@skf/skill-store/stored-skills';
import type { SkillJob, Workspace } from './make-skill';
import { freeName, isAbout } from './skill-name';

/** One version of a dependency, with the skill that stands for it. */
export interface DependencySkill {
  dependency: WorkspaceDependency;
  skill?: StoredSkill;
  /** A skill for another version of the package claims the whole workspace, so agents would take it for this one. */
  isMisdescribed: boolean;
  job: SkillJob;
}

/** The version that a skill stands for: its project's, else its own, else one that no other skill has. */
function versionFor({ metadata }: StoredSkill, versions: WorkspaceDependency[], skills: StoredSkill[]) {
  return (
    versions.find(({ projects }) => metadata.project !== undefined && projects.includes(metadata.project)) ??
    versions.find(({ version }) => version === metadata.source_version) ??
    versions.find(({ version }) => skills.every((other) => other.metadata.source_version !== version)) ??
    versions[0]
  );
}

/** Pairs the workspace's direct dependencies with the skills that follow them, from lockfiles alone. */
export async function dependencySkills(
  { store, projects }: Workspace,
  stored = listSkills(store),
): Promise<DependencySkill[]> {
  const dependencies = await workspaceDependencies({ workspaceRoot: store.root, projects });
  const following = stored.filter(({ metadata }) => metadata.follows === 'version');
  const taken = new Set(following.map(({ name }) => name));
  return dependencies.flatMap((dependency): DependencySkill[] => {
    const versions = dependencies.filter(
      ({ name, ecosystem }) => name === dependency.name && ecosystem === dependency.ecosystem,
    );
    const skills = following.filter(({ metadata }) => isAbout(metadata, dependency));
    const job = { target: dependency.target, project: dependency.projects[0] };
    const own = skills.filter((skill) => versionFor(skill, versions, skills) === dependency);
    if (own.length > 0) {
      return own.map((skill) => ({
        dependency,
        skill,
        isMisdescribed: false,
        job: { ...job, name: skill.name, scope: skill.metadata.scope },
      }));
    }
    const name = freeName(
      store,
      { ...dependency, usedBy: versions.length > 1 ? dependency.projects : undefined },
      taken,
    );
    if (dependency.runtime) taken.add(name);
    return [
      { dependency, isMisdescribed: skills.some(({ metadata }) => !metadata.project), job: { ...job, name } },
    ];
  });
}

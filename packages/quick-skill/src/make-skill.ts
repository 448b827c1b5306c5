// The six steps: resolve, check the ecosystem, extract, compile, validate. Writing is store-skills.ts.
import { utcDate } from '@skf/core/dates';
import type { Origin, PackageSource, SourceRequest } from '@skf/package-source/package-source';
import { resolveSource } from '@skf/package-source/resolve-source';
import type { SkillStore } from '@skf/skill-store/settings';
import type { SkillDraft } from '@skf/skill-store/skill-changes';
import type { StoredSkill } from '@skf/skill-store/stored-skills';
import { minimalReason } from './compile/about-package';
import { compile } from './compile/compile';
import { officialSkill, type OfficialSkill } from './ecosystem-check';
import { freeName, requestedName } from './skill-name';
import { extractTracked } from './tracking';
import { validate, type Validation } from './validate';

/** What every job of one run shares. */
export type Workspace = Pick<SourceRequest, 'cwd' | 'projects' | 'offline'> & {
  store: SkillStore;
  force?: boolean;
};

export interface SkillJob extends Pick<SourceRequest, 'target' | 'ecosystem' | 'project' | 'isOwn'> {
  name?: string;
  scope?: string[];
}

export interface MadeSkill extends Validation {
  draft: SkillDraft;
  origin: Origin;
  usedBy?: string[];
  entryPoints: number;
  /** What the user should know: how the target was resolved, and what could not be read. */
  notes: string[];
}

/** The job that makes a stored skill again. */
export const jobFor = ({ name, metadata }: StoredSkill): SkillJob => ({
  name,
  target: metadata.source_target,
  ecosystem: metadata.source_ecosystem,
  project: metadata.project,
  isOwn: metadata.follows === 'api',
  scope: metadata.scope,
});

export const sourceOf = (
  { store, cwd, projects, offline }: Workspace,
  { target, ecosystem, project, isOwn, scope }: SkillJob,
) =>
  resolveSource({
    workspaceRoot: store.root,
    cwd,
    projects,
    offline,
    target,
    ecosystem,
    project,
    isOwn,
    folder: scope?.[0],
  });

export const checkEcosystem = (workspace: Workspace, source: PackageSource) =>
  officialSkill(source, workspace.store.root, workspace.offline);

export async function makeSkill(
  { store, force }: Workspace,
  job: SkillJob,
  source: PackageSource,
  official?: OfficialSkill,
): Promise<MadeSkill> {
  const name =
    job.name === undefined ? freeName(store, source) : requestedName(store, source, job.name, force);
  const { library, tracking } = await extractTracked(source, store.root, job.scope);
  const placement = { name, folder: `${store.folder}/${name}`, usedBy: source.usedBy };
  const draft = compile(library, placement, tracking);
  return {
    draft,
    ...validate(draft, draft.page.join(utcDate())),
    origin: source.origin,
    usedBy: source.usedBy,
    entryPoints: library.modules.length,
    notes: [
      source.notes,
      source.isOtherVersion
        ? `This workspace uses another version of ${source.name}, so "nx sync" leaves this skill as it is.`
        : [],
      official
        ? `Its authors publish a skill ${official.where}; skf proceeded with its own. To install theirs: ${official.install}`
        : [],
      minimalReason(library) ?? [],
      library.gaps.map(({ file, reason }) => `Not read: ${file}: ${reason}`),
    ].flat(),
  };
}

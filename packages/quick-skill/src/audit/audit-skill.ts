import { errorMessage, SkfError } from '@skf/core/errors';
import { readText } from '@skf/core/text-file';
import { findSkill, type StoredSkill } from '@skf/skill-store/stored-skills';
import { join } from 'node:path';
import { provenanceOf, type Provenance } from '../api/provenance';
import { extract } from '../extract';
import { jobFor, sourceOf, type Workspace } from '../make-skill';
import { hasVersions } from '../tracking';
import { apiChanges, type ApiChange } from './api-changes';
import { verifyCitations } from './citations';
import { importSites, type ImportSite } from './import-sites';

export interface Audit {
  skill: string;
  package: string;
  skill_version: string | null;
  compared_version: string | null;
  overall: 'CLEAN' | 'MINOR' | 'SIGNIFICANT' | 'CRITICAL';
  citations: ReturnType<typeof verifyCitations> | { unchecked: string };
  changes: (ApiChange & { imports: ImportSite[] })[];
  /** What could not be read of the compared version. A name there may be reported as removed. */
  not_read: string[];
}

const overallOf = { LOW: 'MINOR', MEDIUM: 'SIGNIFICANT', HIGH: 'SIGNIFICANT', CRITICAL: 'CRITICAL' } as const;

function storedProvenance(root: string, { folder }: StoredSkill): Provenance {
  const file = `${folder}/provenance-map.json`;
  try {
    const { entries, types } = JSON.parse(readText(join(root, file), Infinity) ?? '') as Provenance;
    return { entries: [...entries], types: [...types] };
  } catch {
    throw new SkfError(
      `${file} is missing or damaged.`,
      'Restore it from git, or run quick-skill again with --force.',
    );
  }
}

/** Compares a skill with what the workspace uses now, or with another version, and finds the imports that each difference touches. */
export async function auditSkill(
  workspace: Workspace,
  name: string,
  against: string | undefined,
  files: string[],
): Promise<Audit> {
  const { root } = workspace.store;
  const skill = findSkill(workspace.store, name);
  const { source_package, source_version, source_target, follows } = skill.metadata;
  const stored = storedProvenance(root, skill);
  const isPackage = hasVersions(source_target);
  if (against && !isPackage) {
    throw new SkfError(
      `${skill.name} was made from ${source_target}, which is not a registry package.`,
      'Leave out --against to compare it with that source as it is now.',
    );
  }
  async function read(version?: string | null) {
    const job = {
      ...jobFor(skill),
      target: isPackage && version ? `${source_target}@${version}` : source_target,
    };
    const library = await extract(await sourceOf({ ...workspace, cwd: root }, job), job.scope);
    return { ...library, provenance: provenanceOf(library.modules) };
  }

  const compared = await read(against ?? (follows === 'nothing' ? source_version : undefined));
  const isSameRelease = !isPackage || compared.source.version === source_version;
  const citations = await (isSameRelease ? Promise.resolve(compared) : read(source_version)).then(
    ({ provenance }) => verifyCitations(stored, provenance),
    (error: unknown) => ({ unchecked: errorMessage(error) }),
  );

  const changes = apiChanges(stored, compared.provenance, compared.language === 'python');
  const sitesOf = await importSites(
    { root, projects: workspace.projects ?? {}, files: changes.length > 0 ? files : [] },
    stored,
    compared.provenance,
    compared.dialect?.separator ?? '.',
  );
  // Lines move with every edit of a workspace library; in a published release they cannot.
  const miscites = isPackage && 'wrong' in citations && citations.wrong.length > 0;
  return {
    skill: skill.name,
    package: source_package,
    skill_version: source_version,
    compared_version: compared.source.version ?? null,
    overall: changes[0] ? overallOf[changes[0].severity] : miscites ? 'MINOR' : 'CLEAN',
    citations,
    changes: changes.map((change) => ({
      ...change,
      imports: change.change === 'added' ? [] : sitesOf(change),
    })),
    not_read: compared.gaps.map(({ file, reason }) => `${file}: ${reason}`),
  };
}

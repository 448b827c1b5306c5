import { SkfError } from '@skf/core/errors';
import type { PackageSource } from '@skf/package-source/package-source';
import type { Metadata } from '@skf/skill-store/metadata';
import type { SkillStore } from '@skf/skill-store/settings';
import { skillName } from '@skf/skill-store/skill-rules';
import { readSkill } from '@skf/skill-store/stored-skills';

export type Subject = Pick<PackageSource, 'name' | 'ecosystem' | 'version' | 'usedBy' | 'isOtherVersion'>;

export const isAbout = ({ source_package, source_ecosystem }: Metadata, { name, ecosystem }: Subject) =>
  source_package === name && source_ecosystem === ecosystem;

/** Whether the stored skill is this one's to replace. Each version that the workspace uses keeps a skill of its own. */
const isReplacedBy = (metadata: Metadata, subject: Subject) =>
  isAbout(metadata, subject) &&
  !(subject.isOtherVersion && metadata.follows === 'version') &&
  (!subject.usedBy || !metadata.project || subject.usedBy.includes(metadata.project));

/** The package's name made valid, with a suffix where another package or version has that folder. */
export function freeName(
  store: SkillStore,
  subject: Subject,
  taken: ReadonlySet<string> = new Set(),
): string {
  const difference = subject.isOtherVersion ? subject.version : subject.usedBy?.[0];
  for (let attempt = 0; ; attempt++) {
    const suffix = ['', difference ?? subject.ecosystem ?? 'source'][attempt] ?? String(attempt);
    const name = skillName(subject.name, suffix);
    const stored = readSkill(store, name);
    if (!taken.has(name) && (!stored || isReplacedBy(stored.metadata, subject))) return name;
  }
}

export function requestedName(store: SkillStore, subject: Subject, requested: string, force = false): string {
  const name = skillName(requested);
  const stored = readSkill(store, name);
  if (!stored || force || isAbout(stored.metadata, subject)) return name;
  throw new SkfError(
    `${stored.folder} is the skill for ${stored.metadata.source_package}.`,
    'Choose another --name, or pass --force to replace it.',
  );
}

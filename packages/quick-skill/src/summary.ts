import { oneLine } from '@skf/core/safe-text';
import { template } from '@skf/core/template';
import type { Origin } from '@skf/package-source/package-source';
import type { Outcome } from './store-skills';
import source from './summary.txt.ejs';

const render = template(source, oneLine);

const origins: Record<Origin, string> = {
  project: 'a project of this workspace',
  folder: 'a folder',
  installed: 'installed here',
  registry: 'from its registry',
  git: 'from git',
};

/** The outcome as `--format json` gives it. */
export function summaryData({ skills, failures, exported }: Outcome) {
  return {
    skills: skills.map(
      ({ draft: { metadata }, folder, changed, origin, usedBy, entryPoints, tokens, notes, problems }) => ({
        name: metadata.name,
        folder,
        changed,
        package: metadata.source_package,
        version: metadata.source_version,
        origin,
        used_by: usedBy,
        exports: metadata.exports_count,
        entry_points: entryPoints,
        tokens,
        notes,
        problems,
      }),
    ),
    failures,
    exported_to: exported?.places ?? [],
    warnings: exported?.warnings ?? [],
  };
}

export function summaryText(outcome: Outcome, { dryRun = false, isMany = false }): string {
  const data = summaryData(outcome);
  const count = (number: number, noun: string) =>
    `${String(number).replace(/\B(?=(\d{3})+$)/g, ',')} ${noun}${number === 1 ? '' : 's'}`;
  const skills = data.skills.map((skill) => {
    const references = Object.entries(skill.tokens).filter(([path]) => path.startsWith('references/'));
    return {
      ...skill,
      verb: skill.changed ? (dryRun ? 'Would write' : 'Wrote') : 'Unchanged:',
      release:
        [skill.package, skill.version].filter(Boolean).join(' ') +
        (skill.used_by?.length ? ` as used by ${skill.used_by.join(', ')}` : ''),
      origin: origins[skill.origin],
      references: {
        files: references.length,
        tokens: references.reduce((sum, [, tokens]) => sum + tokens, 0),
      },
    };
  });
  return render({ ...data, skills, count, isMany, dryRun, notesShown: isMany ? 2 : 12 }).trimEnd();
}

import { truncate } from '@skf/core/safe-text';
import { formatVersion, type Metadata } from '@skf/skill-store/metadata';
import type { SkillDraft } from '@skf/skill-store/skill-changes';
import { provenanceOf, provenanceText } from '../api/provenance';
import type { Library } from '../extract';
import { bareWords, type Placement } from './about-package';
import { references } from './references';
import { skillPage } from './skill-page';

/** How the skill is kept up to date. */
export type Tracking = Pick<Metadata, 'follows' | 'project' | 'scope' | 'api_fingerprint'>;

export function compile(library: Library, placement: Placement, tracking: Tracking): SkillDraft {
  const { source } = library;
  const { name, folder } = placement;
  const provenance = provenanceOf(library.modules);
  const reference = references(library);
  const page = skillPage(library, placement, reference.contents);
  const origin = {
    source_repo: source.repository ?? '',
    source_version: source.version ?? null,
    source_commit: source.commit,
  };
  const names =
    page.leadingNames.map((leading) => bareWords(truncate(leading, 60))).join(', ') || 'see the skill';
  return {
    page: page.parts,
    files: {
      ...reference.files,
      'provenance-map.json': provenanceText(
        { format_version: formatVersion, skill_name: name, ...origin },
        provenance,
      ),
      'context-snippet.md': `${name}: ${names}\n  → ${folder}/SKILL.md\n`,
    },
    metadata: {
      name,
      version: '0.1.0',
      source_authority: 'community',
      source_package: source.name,
      language: library.language,
      generated_by: 'quick-skill',
      exports_count: provenance.entries.length,
      confidence: 'best-effort',
      format_version: formatVersion,
      ...origin,
      source_integrity: source.integrity,
      source_ecosystem: source.ecosystem,
      source_target: source.target,
      ...tracking,
    },
  };
}

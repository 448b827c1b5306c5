import * as v from 'valibot';

export const formatVersion = 1;

/** metadata.json: Skill Forge 0.2.0's fields, then skf's. */
export const metadataSchema = v.object({
  name: v.string(),
  version: v.string(),
  source_authority: v.string(),
  source_repo: v.string(),
  source_package: v.string(),
  language: v.string(),
  generated_by: v.string(),
  generated_date: v.string(),
  exports_count: v.number(),
  confidence: v.string(),

  format_version: v.literal(formatVersion),
  source_version: v.nullable(v.string()),
  source_commit: v.optional(v.string()),
  source_integrity: v.optional(v.string()),
  source_ecosystem: v.optional(v.picklist(['npm', 'pypi', 'crates'])),
  /** Resolves to the package again. */
  source_target: v.string(),
  /** What `nx sync` compares: the version in the lockfile, the API in the workspace, or nothing. */
  follows: v.picklist(['version', 'api', 'nothing']),
  /** The project whose version it describes, where the workspace holds several. */
  project: v.optional(v.string()),
  scope: v.optional(v.array(v.string())),
  api_fingerprint: v.optional(v.string()),
  /** The digest of each file as skf wrote it. Paths stay inside the skill, because drop-skill deletes them. */
  files: v.record(v.pipe(v.string(), v.regex(/^(references\/)?\w[\w.-]*$/)), v.string()),
});

export type Metadata = v.InferOutput<typeof metadataSchema>;

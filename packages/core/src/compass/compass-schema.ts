// The data block as people write it. compass.schema.json says the same for editors.
import * as v from 'valibot';
import { choice } from '../choice';
import { codeLanguages, matcherKinds, priorities, readinesses } from './compass';

const text = v.pipe(
  v.union([v.string(), v.number()], 'Expected text'),
  v.transform((value) => String(value)),
);
const filled = v.pipe(
  text,
  v.check((value) => value.trim() !== '', 'Must not be empty'),
);
const optionalText = v.nullish(text);

/** A list, which may be left blank or hold its one item without brackets. */
const list = <Item extends v.GenericSchema>(item: Item) =>
  v.pipe(
    v.nullish(v.unknown(), []),
    v.transform((value) => [value].flat()),
    v.array(item),
  );

const mapping = <Entries extends v.ObjectEntries>(entries: Entries, example: string) =>
  v.looseObject(entries, (issue) => (issue.path ? 'This key is missing' : `Expected keys, as in ${example}`));

const languageNames = {
  typescript: 'ts',
  tsx: 'ts',
  javascript: 'js',
  jsx: 'js',
  py: 'python',
  rs: 'rust',
} as const;

const pattern = v.optional(filled);
export const matcherSchema = mapping(
  {
    import: pattern,
    dependsOn: pattern,
    export: pattern,
    code: pattern,
    text: pattern,
    path: pattern,
    language: v.optional(choice(codeLanguages, languageNames)),
    names: v.optional(list(filled)),
  },
  `{ import: chalk }; the matchers are ${matcherKinds.join(', ')}`,
);

const matchers = list(matcherSchema);
export const rulesSchema = mapping(
  { scope: list(filled), toward: matchers, away: matchers, closes: matchers, keep: matchers },
  'away: [{ import: chalk }]',
);

export const signalsSchema = mapping(
  { files: list(filled), patterns: list(filled), modules: list(filled) },
  'files: [src/cli/]',
);

export const directionSchema = mapping(
  {
    // These three are required. Their absence is reported later, with the misspelt key that usually causes it.
    id: v.nullish(text, ''),
    name: v.nullish(text, ''),
    priority: v.nullish(choice(priorities)),
    description: optionalText,
    category: optionalText,
    readiness: v.nullish(choice(readinesses)),
    readiness_evidence: list(
      // An unquoted "file.ts: note" is a mapping to YAML.
      v.union([
        text,
        v.pipe(
          v.record(v.string(), v.unknown()),
          v.transform((pairs) => Object.entries(pairs).flat().join(': ')),
        ),
      ]),
    ),
    dependencies: list(filled),
    enables: list(filled),
    conflicts: list(filled),
    signals: v.nullish(signalsSchema, {}),
    rules: v.nullish(rulesSchema, {}),
    decision: v.nullish(
      v.object({ slug: filled, title: v.optional(text), date: v.optional(text), file: v.optional(text) }),
    ),
    accepted: list(mapping({ reason: filled }, '{ reason: "why" }')),
  },
  'id: D001',
);

export const compassSchema = mapping(
  {
    version: v.nullish(v.pipe(text, v.regex(/^1(\.0)?$/, 'This skf reads version 1; upgrade skf'))),
    generated: optionalText,
    project: optionalText,
    focus: optionalText,
    directions: list(directionSchema),
  },
  'directions: []',
);

export type WrittenCompass = v.InferOutput<typeof compassSchema>;
export type WrittenDirection = v.InferOutput<typeof directionSchema>;
export type WrittenMatcher = v.InferOutput<typeof matcherSchema>;

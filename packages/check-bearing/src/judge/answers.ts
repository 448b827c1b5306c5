import { choice } from '@skf/core/choice';
import { impactScores, type Impact } from '@skf/core/scoring';
import * as v from 'valibot';

const lineNumber = v.nullish(v.pipe(v.number(), v.integer()));
const words = v.nullish(v.string(), '');
const ids = v.nullish(v.array(v.string()), []);

const place = {
  file: v.string(),
  line: lineNumber,
  side: v.nullish(choice(['base', 'head'])),
  text: v.nullish(v.string()),
};

/** Models also cite in running text, as "src/a.ts:42 — why" or "src/a.ts:deleted — why". */
const citedInText = v.pipe(
  v.string(),
  v.transform((cited) => {
    const [, file = '', line] = /^(.*?)(?::(?:(\d+)[\d-]*|deleted))?(?: [—–-] |$)/s.exec(cited) ?? [];
    return { file, line: line ? Number(line) : undefined };
  }),
);

const citedPlace = v.object(place);
const citation = v.union([citedPlace, citedInText]);

const assessment = v.object({
  direction_id: v.string(),
  impact: choice(Object.keys(impactScores) as Impact[]),
  confidence: choice(['HIGH', 'MEDIUM', 'LOW']),
  evidence: v.nullish(v.array(citation), []),
  explanation: words,
  reversibility: v.nullish(choice(['easy', 'moderate', 'hard'])),
  intentional: v.nullish(v.boolean()),
});

const concerns = v.nullish(v.array(v.object({ ...place, concern: v.string(), affects_directions: ids })), []);

export const assessmentsReply = v.object({ assessments: v.array(assessment) });

export const crossCuttingReply = v.object({
  cascades: v.array(v.object({ direction_id: v.string(), caused_by: ids, explanation: words })),
  irreversibility: concerns,
  coupling: concerns,
});

/** Every reply in one file, as an agent writes it. */
export const assessmentsFile = v.object({
  format_version: v.optional(v.literal(1)),
  change: v.optional(v.string()),
  ...assessmentsReply.entries,
  ...v.partial(crossCuttingReply, ['cascades']).entries,
});

export type Citation = v.InferOutput<typeof citedPlace>;
export type Assessed = v.InferOutput<typeof assessment>;
export type CrossCuttingReply = Partial<v.InferOutput<typeof crossCuttingReply>>;

/** Models like to put JSON in a fence. Its lines keep their numbers. */
export const unfenced = (text: string) => text.replace(/^[ \t]*```\w*[ \t]*$/gm, '');

export const faultIn = ({ issues: [issue] }: { issues: [v.BaseIssue<unknown>, ...v.BaseIssue<unknown>[]] }) =>
  `${v.getDotPath(issue) ?? 'the whole'}: ${issue.message.slice(0, 200)}`;

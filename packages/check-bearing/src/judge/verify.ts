// A judge's word counts only as far as the diff bears it out.
import { oneLine, truncate } from '@skf/core/safe-text';
import type { Concern } from '../cross-cutting';
import type { Evidence, Finding } from '../finding';
import type { Inspection } from '../inspect';
import type { Assessed, Citation, CrossCuttingReply } from './answers';

const sentence = (text: string) => truncate(oneLine(text), 400);

/** The changed line that is cited. A quote must be in it, and finds it when the number is off. */
function locate({ change, patches }: Inspection, cited: Citation, needsLine: boolean): Evidence | undefined {
  const file = change.files.find(({ path, base }) => path === cited.file || base?.path === cited.file);
  const changed = file && patches.get(file.path)?.filter(({ sign }) => sign !== ' ');
  if (!file || !changed) return undefined;
  const quote = oneLine(cited.text ?? '').replace(/^[+-]\d+ |…$/g, '');
  const candidates = changed
    .filter(({ sign }) => !cited.side || (sign === '+') === (cited.side === 'head'))
    .filter(({ text }) => oneLine(text).includes(quote));
  const isWholeFile = !cited.line && !quote && (!needsLine || !file.head);
  const found =
    candidates.findLast(({ line }) => line === cited.line) ??
    (quote.length >= 8 || isWholeFile ? candidates[0] : undefined);
  if (!found) return undefined;
  const side = found.sign === '+' ? 'head' : 'base';
  const text = truncate(found.text.trim(), 200);
  return { file: file[side]?.path ?? file.path, line: found.line, side, text, reason: 'cited by the judge' };
}

/** Undefined where the judge claims an effect and none of its evidence is in the diff. */
export function judgedFinding(
  inspection: Inspection,
  unjudged: Finding,
  answer: Assessed,
): Finding | undefined {
  const { impact, intentional } = answer;
  const sawDiff = unjudged.evidence.length > 0;
  const offends = impact === 'DRIFT' || impact === 'CLOSES';
  const evidence = answer.evidence.flatMap(
    (cited) => locate(inspection, cited, sawDiff || impact === 'CLOSES') ?? [],
  );
  if (impact !== 'NEUTRAL' && evidence.length === 0) return undefined;
  return {
    direction: unjudged.direction,
    impact,
    confidence: sawDiff ? answer.confidence : 'LOW',
    evidence: impact === 'NEUTRAL' ? unjudged.evidence : evidence.map((entry) => ({ ...entry, offends })),
    explanation: sentence(answer.explanation) || 'the judge gave no reason',
    reversibility: (offends && answer.reversibility) || 'not determined',
    intent:
      impact === 'NEUTRAL' || typeof intentional !== 'boolean'
        ? 'not determined'
        : intentional
          ? 'intentional'
          : 'incidental',
    decidedBy: 'judge',
  };
}

/** Each concern that the judge raised, or undefined where its line is not in the diff. */
export function judgedConcerns(inspection: Inspection, reply: CrossCuttingReply): (Concern | undefined)[] {
  const known = new Set(inspection.findings.map(({ direction }) => direction.id));
  const raised = { irreversible: reply.irreversibility, coupling: reply.coupling };
  return (['irreversible', 'coupling'] as const).flatMap((kind) =>
    (raised[kind] ?? []).map((claim) => {
      const at = locate(inspection, claim, true);
      const affects = claim.affects_directions.filter((id) => known.has(id));
      return (
        at && {
          kind,
          file: at.file,
          line: at.line,
          side: at.side,
          concern: sentence(claim.concern),
          affects,
          judged: true,
        }
      );
    }),
  );
}

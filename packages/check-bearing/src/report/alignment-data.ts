import { impactScores, type Cascade } from '@skf/core/scoring';
import { isUnjudged } from '../finding';
import { decimal, type Report } from './report';
import { cautions } from './wording';

/** The block at the end of the dashboard. */
export const alignmentData = (report: Report) => ({
  version: 1,
  target: report.subject.label,
  compass_path: report.compass.file,
  compass_generated: report.compass.generated ?? null,
  generated: report.generated ?? null,
  verdict: report.verdict,
  alignment_score: Number(decimal(report.alignmentScore)),
  path_openness: Number(decimal(report.pathOpenness)),
  direction_count: report.findings.length,
  impacts: report.findings.map(({ direction: { id }, impact, confidence }) => ({
    id,
    impact,
    score: impactScores[impact],
    confidence,
  })),
  critical_closures: report.criticalClosures,
  cascade_closures: report.cascadeClosures.map(({ id }) => id),
});

/** The alignment data, and beside it everything else that the dashboard tells. */
export function jsonReport(report: Report) {
  const data = alignmentData(report);
  const { subject, judgement } = report;
  const cascades = (list: Cascade[], kind: string) =>
    list.map(({ id, causedBy }) => ({ direction_id: id, caused_by: causedBy, kind }));
  return {
    ...data,
    impacts: report.findings.map(({ direction, evidence, ...finding }, index) => ({
      ...data.impacts[index],
      name: direction.name,
      priority: direction.priority,
      decided_by: finding.decidedBy,
      explanation: finding.explanation,
      reversibility: finding.reversibility,
      intent: finding.intent,
      decision: direction.decision,
      accepted: direction.accepted,
      evidence: evidence.map(({ file, line, side, text, reason }) => ({ file, line, side, text, reason })),
    })),
    rationale: report.rationale,
    fail_on: report.gate,
    failed: report.failed,
    base: subject.base,
    head: subject.head ?? null,
    files_changed: subject.files,
    touched_not_judged: report.findings.filter(isUnjudged).map(({ direction }) => direction.id),
    cascades: [...cascades(report.cascadeClosures, 'closure'), ...cascades(report.cascadeRisks, 'risk')],
    cross_cutting: report.concerns,
    staleness: report.compass.staleness,
    warnings: cautions(report),
    judge: judgement && { by: judgement.by, dropped_findings: judgement.dropped },
  };
}

/** A CI runner takes "##[" anywhere in a log line for a command. */
export const jsonText = (value: object) => JSON.stringify(value, null, 2).replace(/##(?=\w*\[)/g, '#\\u0023');

import { isAccepted, isNegative, type Evidence, type Finding } from '../finding';
import type { Report } from './report';
import { cascadeLines, cautions, complaint, inert, titleOf } from './wording';

/** A negative finding at one of its lines, for tools that mark up a pull request. */
export interface Annotation {
  finding: Finding;
  level: 'error' | 'warning' | 'note';
  /** From the repository's root. */
  file: string;
  line: number;
  message: string;
  evidence: Evidence;
}

/**
 * Each finding's first line comes before any second one, since GitHub shows only ten. A removed line has no
 * place in the head, so it is marked at the top of its file and the message names it.
 */
export function annotationsOf(report: Report, prefix: string): Annotation[] {
  const ranked = report.findings.filter(isNegative).flatMap((finding) => {
    const isBlocking = report.failed && (finding.impact === 'CLOSES' || report.gate !== 'conflict');
    const level = isAccepted(finding) ? 'note' : isBlocking ? 'error' : 'warning';
    const message = complaint(finding, report);
    return finding.evidence
      .filter(({ offends }) => offends)
      .map((evidence, rank): Annotation & { rank: number } => ({
        ...{ rank, finding, level, evidence, file: prefix + evidence.file },
        line: evidence.side === 'head' ? evidence.line : 1,
        message:
          evidence.side === 'head'
            ? message
            : `Removed from line ${evidence.line}: ${evidence.text} — ${message}`,
      }));
  });
  return ranked.sort((a, b) => a.rank - b.rank);
}

const escapeData = (text: string) =>
  text.replaceAll('%', '%25').replaceAll('\r', '%0D').replaceAll('\n', '%0A');
const escapeProperty = (text: string) => escapeData(text).replaceAll(':', '%3A').replaceAll(',', '%2C');

export const workflowCommand = (
  level: string,
  message: string,
  properties: Record<string, string | number>,
) =>
  `::${level} ${Object.entries(properties)
    .map(([name, value]) => `${name}=${escapeProperty(String(value))}`)
    .join(',')}::${escapeData(inert(message))}`;

const mostAnnotations = 50;

export function githubAnnotations(report: Report, prefix: string): string[] {
  const marks = annotationsOf(report, prefix).slice(0, mostAnnotations);
  return [
    ...marks.map(({ finding, level, file, line, message }) =>
      workflowCommand(level === 'note' ? 'notice' : level, message, {
        file,
        line,
        title: inert(`${finding.impact} ${titleOf(finding.direction)}`),
      }),
    ),
    ...[...cascadeLines(report), ...cautions(report)].map((text) =>
      workflowCommand('warning', text, { title: 'check-bearing' }),
    ),
  ];
}

import { isNegative, isPositive, isUnjudged, type Finding } from '../finding';
import { decimal, objections, type Report } from './report';
import { cascadeLines, cautions, decisionOf, howToAccept, inert, reasonsOf, titleOf } from './wording';

const shownEvidence = 8;
const lastToken = '%%ORDER_UP%%';

export const errorTokens = `verdict = ERROR\n${lastToken}`;

/** The terminal summary. Pipelines read its last lines, so those are plain tokens. */
export function summary(report: Report, written: { dashboard?: string; page?: string }): string {
  const { verdict, findings, subject } = report;
  const [alignment, openness] = [decimal(report.alignmentScore), decimal(report.pathOpenness)];
  const unjudged = findings.filter(isUnjudged);
  const list = (test: (finding: Finding) => boolean, suffix: (finding: Finding) => string = () => '') =>
    findings
      .filter(test)
      .map((finding) => titleOf(finding.direction) + mark(finding) + suffix(finding))
      .join(', ') || '(none)';
  const paragraphs = [
    [
      `=== Strategic Alignment: ${subject.label} ===`,
      `Verdict: ${verdict}${unjudged.length > 0 ? ` (${unjudged.length} touched, not judged)` : ''}`,
      `Alignment Score: ${alignment}  |  Path Openness: ${openness}`,
      report.rationale,
    ],
    subject.files === 0
      ? []
      : [
          `Advances: ${list(isPositive, ({ impact }) => (impact === 'SUPPORTS' ? ' — supports' : ''))}`,
          `Drift: ${list(
            ({ impact }) => impact === 'DRIFT',
            ({ reversibility }) => ` — reversibility: ${reversibility}`,
          )}`,
          `Closures: ${list(({ impact }) => impact === 'CLOSES')}`,
          ...(unjudged.length > 0 ? [`Touched, not judged: ${list(isUnjudged)}`] : []),
        ],
    ...findings.filter(isNegative).map(details),
    [...cascadeLines(report), ...cautions(report).map((caution) => `Warning: ${caution}`)],
    gateLines(report),
    [written.dashboard && `Dashboard: ${written.dashboard}`, written.page && `Page: ${written.page}`].filter(
      (line) => line !== undefined,
    ),
  ];
  const safe = (line: string) =>
    line.startsWith('Alignment Score') ? line : (/^ */.exec(line)?.[0] ?? '') + inert(line);
  const tokens = [
    `verdict = ${verdict}`,
    `alignment_score = ${alignment}`,
    `path_openness = ${openness}`,
    `dashboard_path = ${inert(written.dashboard ?? '(none — no changes to assess)')}`,
    lastToken,
  ];
  return [...paragraphs.filter((lines) => lines.length > 0).map((lines) => lines.map(safe)), tokens]
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

const mark = ({ decidedBy }: Finding) => (decidedBy === 'judge' ? ' [judged]' : '');

function details(finding: Finding): string[] {
  const { direction, impact, explanation } = finding;
  const offending = finding.evidence.filter(({ offends }) => offends);
  const decision = decisionOf(direction);
  return [
    `${impact} ${titleOf(direction)}${mark(finding)}, ${direction.priority} priority: ${explanation}`,
    ...offending
      .slice(0, shownEvidence)
      .map(({ side, file, line, text }) => `  ${side === 'head' ? '+' : '-'} ${file}:${line}: ${text}`),
    ...(offending.length > shownEvidence
      ? [`  and ${offending.length - shownEvidence} more in the dashboard`]
      : []),
    ...(decision ? [`  Decision: ${decision}`] : []),
    ...(reasonsOf(finding) ? [`  Accepted: ${reasonsOf(finding)}`] : []),
  ];
}

function gateLines(report: Report): string[] {
  const { gate, failed, criticalClosures, cascadeClosures } = report;
  const all = objections(report);
  if (!failed) return all.length > 0 ? [`Passed, as failOn is "${gate}".`] : [];
  const critical = [
    ...criticalClosures,
    ...cascadeClosures.flatMap(({ id, causedBy }) => (criticalClosures.includes(id) ? causedBy : [])),
  ];
  const blamed = all.filter(({ direction }) => gate !== 'conflict' || critical.includes(direction.id));
  return [
    `Failed, as failOn is "${gate}".`,
    ...blamed.map(({ direction }) => howToAccept(direction, report)),
  ];
}

import { codeSpan, plainText } from '@skf/core/safe-text';
import { impactScores } from '@skf/core/scoring';
import { template } from '@skf/core/template';
import type { Concern } from '../cross-cutting';
import { counted, isNegative, isPositive, isUnjudged, type Evidence, type Finding } from '../finding';
import { alignmentData } from './alignment-data';
import source from './dashboard.md.ejs';
import { decimal, objections, type Report } from './report';
import { cascadeLines, decisionOf, howToAccept, inert, reasonsOf, titleOf } from './wording';

const render = template<object>(source, (text) => plainText(inert(text)));
const mostListed = 100;
const mostNeutralRows = 15;

const code = (text: string) => codeSpan(inert(text));

/** A YAML scalar that is also harmless as Markdown. */
function scalar(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(scalar).join(', ')}]`;
  if (typeof value === 'number') return String(value);
  if (typeof value === 'string' && /^(?!TRUE|FALSE|NULL)[A-Z][A-Z\d]+$/.test(value)) return value;
  return JSON.stringify(value).replace(
    /[<[`%=]|-(?=--)|[^ -~]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

const bounded = (lines: string[]) =>
  lines.length > mostListed
    ? [...lines.slice(0, mostListed), `and ${lines.length - mostListed} more; --format json lists them all`]
    : lines;

const evidenceLine = ({ file, line, side, text, reason }: Evidence) =>
  `${code(`${file}:${line}`)} (${side}): ${code(text)} — ${plainText(inert(reason))}`;

function concernLine({ file, line, concern, affects, judged }: Concern, findings: Finding[]): string {
  const touched = findings.filter(({ evidence }) => evidence.some((entry) => entry.file === file));
  const ids = affects ?? touched.map(({ direction }) => direction.id);
  const text = `${concern}${ids.length > 0 ? ` (${affects ? 'affects' : 'beside evidence for'} ${ids.join(', ')})` : ''}${judged ? ' [judged]' : ''}`;
  return `${code(`${file}:${line}`)}: ${plainText(inert(text))}`;
}

/** Things to be aware of, never changes to the code. */
function recommendations(report: Report): string[] {
  const { findings } = report;
  const ids = (some: Finding[]) => some.map(({ direction }) => direction.id).join(', ');
  const [gains, losses, unjudged] = [
    findings.filter(isPositive),
    findings.filter(isNegative),
    findings.filter(isUnjudged),
  ];
  return [
    ...objections(report).map(({ direction, impact }) =>
      impact === 'CLOSES'
        ? `${titleOf(direction)} is closed by this change. ${howToAccept(direction, report)}`
        : `${titleOf(direction)} is drifting. If it still matters, plan the work that makes up for this.`,
    ),
    gains.length > 0 &&
      losses.length > 0 &&
      `The change helps ${ids(gains)} at the cost of ${ids(losses)}. Make that trade an explicit decision.`,
    unjudged.length > 0 &&
      `Review the evidence for ${ids(unjudged)}, or have it judged: add rules with chart-course, or configure a judge.`,
    report.staleWarning && 'Check that the compass still says where the code is going.',
  ].filter((line) => typeof line === 'string');
}

export function dashboard(report: Report): string {
  const { findings, concerns } = report;
  const weight = ({ impact }: Finding) => Math.abs(impactScores[impact]) * 10 - impactScores[impact];
  const quiet = findings.filter((finding) => finding.impact === 'NEUTRAL' && finding.evidence.length === 0);
  const collapsed = new Set(
    findings.filter(({ impact }) => impact === 'NEUTRAL').length > mostNeutralRows ? quiet : [],
  );
  const concernsOf = (kind: Concern['kind']) => {
    const some = concerns.filter((concern) => concern.kind === kind);
    return bounded(some.map((concern, index) => (index < mostListed ? concernLine(concern, findings) : '')));
  };
  return render({
    ...report,
    ...{ code, scalar, decimal, counted, titleOf, decisionOf, reasonsOf, impactScores },
    rows: findings.filter((finding) => !collapsed.has(finding)).sort((a, b) => weight(b) - weight(a)),
    collapsed: collapsed.size,
    having: (...impacts: string[]) => findings.filter(({ impact }) => impacts.includes(impact)),
    unjudged: findings.filter(isUnjudged),
    evidenceOf: ({ evidence }: Finding) =>
      bounded(evidence.map((entry, index) => (index < mostListed ? evidenceLine(entry) : ''))),
    dependentsOf: ({ direction }: Finding) =>
      report.cascadeClosures.filter(({ causedBy }) => causedBy.includes(direction.id)).map(({ id }) => id),
    crossCutting: Object.entries({
      'Cascade effects': cascadeLines(report).map((line) => plainText(inert(line))),
      'Hard to undo': concernsOf('irreversible'),
      'New coupling': concernsOf('coupling'),
    }).filter(([, lines]) => lines.length > 0),
    recommendations: recommendations(report),
    data: alignmentData(report),
  });
}

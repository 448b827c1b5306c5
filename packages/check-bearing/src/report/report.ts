import { dayMs } from '@skf/core/dates';
import type { Gate } from '@skf/core/compass/defaults';
import { failsGate, score, type Score } from '@skf/core/scoring';

import type { Concern } from '../cross-cutting';
import { counted, isAccepted, isNegative, isPositive, isUnjudged, scoredOf, type Finding } from '../finding';
import type { Comparison } from '../git/comparison';
import type { Inspection } from '../inspect';

import type { Share } from '../shares';

export type Staleness = 'fresh' | 'stale' | 'critical';

/** What Nx cannot hash, and so must not be in a cached report. */
export interface Circumstances {
  now: Date;
  /** The first line of each commit's message. */
  commits: string[];
}

/** What a judge adds to a share. */
export interface Judgement {
  by: string;
  /** The cascade risks that it found to be closures. */
  confirmed: string[];
  /** Findings whose evidence is not in the diff. */
  dropped: number;
  warnings: string[];
}

export interface Report extends Score {
  subject: Pick<Comparison, 'label' | 'base' | 'head' | 'pullRequest'> &
    Share['size'] & { tip?: string; baseName?: string; commits?: number };
  compass: { file: string; generated?: string; focus?: string; staleness: Staleness; edits: string[] };
  /** Undefined in a cached report. */
  generated?: string;
  findings: Finding[];
  concerns: Concern[];
  rationale: string;
  staleWarning?: string;
  warnings: string[];
  judgement?: Judgement;
  gate: Gate;
  failed: boolean;
}

const ageInDays = (generated?: string) =>
  generated ? Math.floor((Date.now() - Date.parse(generated)) / dayMs) : 0;

export function stalenessOf(generated?: string): Staleness {
  const days = ageInDays(generated);
  return days > 90 ? 'critical' : days > 30 ? 'stale' : 'fresh';
}

/** What every report on a change has in common. */
export type Basis = Pick<Inspection, 'comparison' | 'rulebook' | 'warnings'>;

interface View {
  gate: Gate;
  project?: string;
  circumstances?: Circumstances;
  judgement?: Judgement;
}

export function reportOn({ comparison, rulebook, warnings }: Basis, share: Share, view: View): Report {
  const { gate, project, circumstances, judgement } = view;
  const { base, head, tip, baseName, pullRequest } = comparison;
  const { file, generated, focus, edits } = rulebook;
  const findings = share.findings.map((finding) => withIntent(finding, circumstances?.commits ?? []));
  const scored = score(scoredOf(findings), judgement?.confirmed);
  const staleness = stalenessOf(generated);
  const age = circumstances ? ageInDays(generated) : `more than ${staleness === 'stale' ? 30 : 90}`;
  const label = circumstances ? comparison.label : (head?.slice(0, 12) ?? 'working tree');
  return {
    ...scored,
    subject: {
      ...{ label: project ? `${project} (${label})` : label, base, head, ...share.size },
      ...(circumstances && { tip, baseName, pullRequest, commits: circumstances.commits.length }),
    },
    compass: { file, generated, focus, staleness, edits },
    generated: circumstances?.now.toISOString().replace(/\.\d+/, ''),
    findings,
    concerns: share.concerns,
    rationale: share.size.files > 0 ? rationaleOf(findings, scored) : 'There are no changes to assess.',
    staleWarning: {
      fresh: undefined,
      stale: `Compass is ${age} days old. Consider running chart-course to refresh.`,
      critical: `STALE COMPASS: ${age} days old. Results may not reflect current architecture.`,
    }[staleness],
    warnings: [
      ...warnings,
      ...share.unparsed.map((path) => `${path} does not parse, so it was scanned as text.`),
      ...(judgement?.warnings ?? []),
    ],
    judgement,
    gate,
    failed: fails(gate, findings, judgement?.confirmed),
  };
}

/** A commit that names the direction means it. */
function withIntent(finding: Finding, commits: string[]): Finding {
  const { id, name } = finding.direction;
  const names = (subject: string) =>
    (/\D/.test(id) && subject.split(/[^\w-]+/).includes(id)) ||
    subject.toLowerCase().includes(name.toLowerCase());
  return isPositive(finding) && commits.some(names) ? { ...finding, intent: 'intentional' } : finding;
}

/** Neither directions that the change adds nor a judge's praise, which a diff can ask for, outweigh a rule. */
function fails(gate: Gate, findings: Finding[], confirmed: string[] = []): boolean {
  const sober = findings.map((finding): Finding =>
    finding.decidedBy === 'judge' && isPositive(finding) ? { ...finding, impact: 'NEUTRAL' } : finding,
  );
  const standing = sober.filter(({ direction }) => !direction.isNew);
  const accepted = findings.filter(isAccepted).map(({ direction }) => direction.id);
  return [sober, standing].some((some) => failsGate(gate, scoredOf(some), accepted, confirmed));
}

/** The formula can give ALIGNED beside a drift or a closure, so each of those is named. */
function rationaleOf(findings: Finding[], { cascadeClosures }: Score): string {
  const ids = (test: (finding: Finding) => boolean) =>
    findings.filter(test).map(({ direction }) => direction.id);
  const clauses = Object.entries({
    closes: ids(({ impact }) => impact === 'CLOSES'),
    'closes by cascade': cascadeClosures.map(({ id }) => id),
    'drifts from': ids(({ impact }) => impact === 'DRIFT'),
    advances: ids(({ impact }) => impact === 'ADVANCES'),
    supports: ids(({ impact }) => impact === 'SUPPORTS'),
  }).flatMap(([verb, ids]) => (ids.length > 0 ? [`${verb} ${ids.join(', ')}`] : []));
  const unjudged = findings.filter(isUnjudged).length;
  const effect =
    clauses.join('; ') ||
    (unjudged > 0
      ? 'moves no direction that has rules'
      : `is neutral to ${counted(findings.length, 'direction')}`);
  return `The change ${effect}${unjudged > 0 ? `; ${unjudged} touched, not judged` : ''}.`;
}

/** The negative findings that nobody has accepted. */
export const objections = ({ findings }: Report) =>
  findings.filter((finding) => isNegative(finding) && !isAccepted(finding));

/** Such as 0.0, 0.42 and -0.0025. */
export const decimal = (value: number) => String(Number(value.toFixed(4))).replace(/^-?\d+$/, '$&.0');

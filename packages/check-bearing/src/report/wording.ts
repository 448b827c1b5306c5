// The phrases that more than one format prints.
import type { Direction } from '@skf/core/compass/compass';
import { oneLine } from '@skf/core/safe-text';
import type { Finding } from '../finding';
import type { Governing } from '../measure';
import type { Report } from './report';

/** One line in which nothing reads as a token, a block marker or a command to a CI runner. */
export const inert = (text: string) =>
  oneLine(text)
    .replace(/\b(verdict|alignment_score|path_openness|dashboard_path)(\s*)=/g, '$1$2\\=')
    .replaceAll('%%', '% %')
    .replace(/##(?=\w*\[)/g, '# #')
    .replace(/---(?=(end-)?alignment-data)/g, '- -');

export const titleOf = ({ id, name }: Direction) => `${id} (${name})`;

export function decisionOf({ decision }: Direction): string | undefined {
  if (!decision) return undefined;
  const { slug, title, date, file } = decision;
  return `${title ?? slug} (${[title && slug, date, file].filter(Boolean).join(', ')})`.replace(' ()', '');
}

export const reasonsOf = ({ direction }: Finding) =>
  direction.accepted.map(({ reason }) => reason).join('; ');

export const howToAccept = ({ id, line, wasAccepted }: Governing, { compass }: Report) =>
  wasAccepted
    ? `To merge it deliberately, add another { reason: "why" } to the accepted list of ${id} at ${compass.file}:${line} in the same change.`
    : `To merge it deliberately, add this to ${id} at ${compass.file}:${line} in the same change: accepted: [{ reason: "why" }]`;

/** What an annotation says of a negative finding. */
export function complaint(finding: Finding, report: Report): string {
  const { direction, impact, explanation, decidedBy } = finding;
  const decision = decisionOf(direction);
  return [
    `${impact} ${titleOf(direction)}${decidedBy === 'judge' ? ', judged by a model' : ''}: ${explanation.replace(/\.$/, '')}.`,
    decision && `Decision: ${decision}.`,
    reasonsOf(finding) ? `Accepted: ${reasonsOf(finding)}` : howToAccept(direction, report),
  ]
    .filter(Boolean)
    .join(' ');
}

export const cascadeLines = ({ cascadeClosures, cascadeRisks }: Report) => [
  ...cascadeClosures.map(({ id, causedBy }) => `Cascade closure: ${id} depends on ${causedBy.join(', ')}.`),
  ...cascadeRisks.map(
    ({ id, causedBy }) => `Cascade risk: ${id} depends on ${causedBy.join(', ')}, which drift.`,
  ),
];

export const cautions = ({ staleWarning, warnings, compass }: Report) => [
  ...(staleWarning ? [staleWarning] : []),
  ...warnings,
  ...compass.edits.map((edit) => `This change ${edit}.`),
];

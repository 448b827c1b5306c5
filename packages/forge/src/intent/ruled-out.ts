import type { Proposal } from '../contract';
import type { ResolvedIntentIR } from './resolve-intent';

// Ruling out one word of a group rules out the others.
const kin = [
  /\b(photo|realis|real\b|live-action|lifelike)/i,
  /\b(cartoon|illustrat|storybook|drawn)/i,
  /\b(zoom|dolly|push)/i,
  /\b(dark|moody|gloom|night|low-key)/i,
  /\b(blur|bokeh|shallow)/i,
  /\b(shak|hand-?held)/i,
  /\b(sun|golden|daylight)/i,
  /\b(3d|render)/i,
];
const unspecific =
  /^(with|without|don't|dont|want|show|look|make|should|must|nothing|never|avoid|like|anything|that|this|from|camera|text)$/;

/** Whether a proposal names something that the person ruled out. */
export function isRuledOut(proposal: string, { coordinates }: ResolvedIntentIR): boolean {
  const excluded = coordinates['avoid']?.value.toLowerCase().replace(/stock photo\w*/g, '') ?? '';
  const words = (excluded.match(/[a-z']{4,}/g) ?? []).filter((word) => !unspecific.test(word));
  return (
    words.some((word) => new RegExp(`\\b${word.slice(0, 5).replace(/s$/, '')}`, 'i').test(proposal)) ||
    kin.some((group) => group.test(excluded) && group.test(proposal))
  );
}

/** The first proposal that is not ruled out. */
export const firstAllowed = (proposals: (Proposal | undefined | false | '')[], intent: ResolvedIntentIR) =>
  proposals.find((proposal) => proposal && !isRuledOut(proposal.value, intent)) || undefined;

import { tools, type Tool } from './tools';

/** Lowest first. */
export const tiers = ['Quick', 'Forge', 'Deep'] as const;
export type Tier = (typeof tiers)[number];

export interface TierState {
  tier: Tier;
  working: Tool['key'][];
}

export function tierOf(working: Tool['key'][]): Tier {
  if (tools.every(({ key }) => working.includes(key))) return 'Deep';
  return working.includes('ast_grep') ? 'Forge' : 'Quick';
}

export const tierNamed = (typed: unknown) =>
  tiers.find((tier) => typeof typed === 'string' && tier.toLowerCase() === typed.trim().toLowerCase());

const listOf = (names: string[]) => names.join(', ').replace(/, (?!.*,)/, ' and ');

/** What changed since the last run. An override can move the tier with no change of tools, and the reverse. */
export function tierChange(before: TierState, now: TierState): string {
  const onlyIn = (one: TierState, other: TierState) =>
    listOf(
      tools
        .filter(({ key }) => one.working.includes(key) && !other.working.includes(key))
        .map(({ name }) => name),
    );
  const [gained, lost] = [onlyIn(now, before), onlyIn(before, now)];
  const step = tiers.indexOf(now.tier) - tiers.indexOf(before.tier);
  const moved = `Tier ${step > 0 ? 'upgraded' : 'changed'} from ${before.tier} to ${now.tier}.`;
  return [
    step === 0 ? `Tier unchanged: ${now.tier}.` : moved,
    step === 0 && !lost && 'All previously detected tools confirmed.',
    gained && `${gained} now detected${step > 0 ? ' — expanded capabilities unlocked' : ''}.`,
    lost && `${lost} no longer detected.`,
    lost && step < 0 && "Run the tool's installation to restore capabilities.",
  ]
    .filter(Boolean)
    .join(' ');
}

import { developerProject, type BuildPath } from './build-paths';
import type { ForgeContext } from './index.d';
import type { Settings } from './settings';
import { signalsIn } from './signals';

export interface Detection extends Pick<ForgeContext, 'confidence' | 'signals'> {
  path: BuildPath;
}

interface Match {
  path: BuildPath;
  /** The signals that met the pattern. */
  by: string[];
}

export function detectPath(description: string, settings: Settings): Detection {
  const { products, platform, developer, everyday, paths } = settings;
  const { found, central } = signalsIn(description, settings);
  const among = (words: string[]) => [...new Set(words)].filter((word) => found.has(word));
  const signals = { platform: among([...products, ...platform]), developer: among(developer) };

  const matches = paths
    .filter(({ when }) => when.length > 0 && when.every((group) => among(group).length > 0))
    .map((path): Match => ({ path, by: among(path.when.flat()) }));
  const isEverydayOnly = ({ by }: Match) =>
    by.some((word) => everyday.includes(word)) &&
    by.every((word) => everyday.includes(word) || developer.includes(word));
  const specific = matches.filter((match) => !isEverydayOnly(match));
  // An everyday word must earn its match: by being the subject, or by the platform's own words beside it.
  const isBacked = signals.platform.some((word) => !everyday.includes(word));
  const isEarned = isBacked || matches.some(({ by }) => by.some((word) => central.has(word)));
  const candidates = specific.length === 0 && signals.developer.length === 0 && isEarned ? matches : specific;
  const [winner, rival] = candidates.filter(
    (match) => !candidates.some((other) => beats(other.path, match.path)),
  );

  if (!winner || rival) return { path: developerProject, confidence: 'Low', signals };
  const isCertain = signals.platform.length >= 3 || winner.by.some((word) => products.includes(word));
  return { path: winner.path, confidence: isCertain ? 'High' : 'Medium', signals };
}

const beats = (one: BuildPath, other: BuildPath) =>
  one !== other && Boolean(other.lastResort || one.over?.includes(other.letter));

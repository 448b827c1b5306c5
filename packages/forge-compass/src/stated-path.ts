import { SkfError } from '@skf/core/errors';
import { developerProject, type BuildPath } from './build-paths';
import { detectPath, type Detection } from './detect-path';
import type { Settings } from './settings';

/** The path that a person asked for, as "G", "Path G", "Power BI" or "a Power BI report". */
export function statedPath(typed: string, settings: Settings): BuildPath {
  const plain = (text: string) => text.toLowerCase().replace(/^\s*path\b|[^\p{L}\p{N}]/gu, '');
  const named = settings.paths.find(({ letter, name }) => [letter, name].map(plain).includes(plain(typed)));
  if (named) return named;
  const { path, confidence } = detectPath(typed, settings);
  if (confidence !== 'Low') return path;
  const choices = settings.paths.map(({ letter, name }) => `${letter} (${name})`);
  throw new SkfError(`"${typed}" is not a build path.`, `Choose from: ${choices.join(', ')}.`);
}

/** Only when the description has none of the stated path's signals and plainly points elsewhere. */
export function clearlyDiffers(stated: BuildPath, { path, confidence, signals }: Detection): boolean {
  if (stated.letter === path.letter) return false;
  const own = stated.when.flat();
  if ([...signals.platform, ...signals.developer].some((signal) => own.includes(signal))) return false;
  if (path !== developerProject)
    return confidence === 'High' && (own.length > 0 || signals.developer.length === 0);
  return signals.platform.length === 0 && signals.developer.length > 0;
}

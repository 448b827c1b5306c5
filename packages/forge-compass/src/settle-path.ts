import type { BuildPath } from './build-paths';
import type { Detection } from './detect-path';
import type { GateOptions } from './index.d';
import { clearlyDiffers } from './stated-path';

const contradiction = (stored: BuildPath, wanted: BuildPath) =>
  `⚠️ Your memory shows you were on ${stored.name} (Path ${stored.letter}). Your current answers suggest ${wanted.name} (Path ${wanted.letter}). Are you switching paths? (yes / no, stay on ${stored.name})`;

const mismatch = (stated: BuildPath, detected: BuildPath) =>
  `Just checking: you mentioned ${stated.name} but your description sounds more like ${detected.name} (Path ${detected.letter}). Want to continue with ${stated.name}?`;

interface Claims extends Pick<GateOptions, 'onContradiction'> {
  stored?: BuildPath;
  stated?: BuildPath;
  detected: Detection;
}

interface Settled {
  path: BuildPath;
  /** Whether the person agreed to it, so that memory may change. */
  confirmed: boolean;
  /** The question that was put, if any. */
  asked?: string;
  /** Those that were not. */
  unasked: string[];
}

/** Weighs memory, the stated path and the description. Asks one question at most, and none without `confirm`. */
export async function settlePath(
  { stored, stated, detected, onContradiction }: Claims,
  confirm?: (question: string) => Promise<boolean>,
): Promise<Settled> {
  const settled: Settled = { path: stated ?? detected.path, confirmed: false, unasked: [] };
  const answerTo = (question: string) => {
    if (confirm && !settled.asked) return confirm((settled.asked = question));
    settled.unasked.push(question);
    return undefined;
  };

  if (stored && stored.letter !== settled.path.letter && (stated || detected.confidence !== 'Low')) {
    const switches = onContradiction
      ? onContradiction === 'switch'
      : await answerTo(contradiction(stored, settled.path));
    if (switches === false) return { ...settled, path: stored };
    settled.confirmed = switches === true;
  }
  if (stated && clearlyDiffers(stated, detected)) {
    const continues = await answerTo(mismatch(stated, detected.path));
    if (continues === false) return { ...settled, path: detected.path, confirmed: true };
  }
  return settled;
}

import type { Direction } from '@skf/core/compass/compass';
import { truncate } from '@skf/core/safe-text';
import type { Change } from './change';
import type { Evidence, Finding } from './finding';
import { textsOf } from './git/files';
import { readPatches, type PatchLine } from './git/patches';
import { isBriefs, withoutManagedSection } from './never-matched';

export type Patches = Map<string, PatchLine[]>;

/** The diff without what is never matched. A file whose only changes skf wrote is left out. */
export async function patchesOf({ git, base, head, files }: Change): Promise<Patches> {
  const matchable = files.filter((file) => !head.ignores(file.path) && (file.base ?? file.head));
  const patches = await readPatches(git, base.commit, head.commit, matchable);
  for (const [path, lines] of patches) {
    if (isBriefs(`${lines[0]?.text}\n${lines[1]?.text}`)) patches.delete(path);
  }
  const notes = matchable.filter(({ path }) =>
    /(^|\/)([A-Z]+\.md|\.cursorrules|copilot-instructions\.md)$/.test(path),
  );
  for (const { path, ...versions } of notes) {
    const sides = [versions.base ?? versions.head, versions.head ?? versions.base].flatMap(
      (version) => version ?? [],
    );
    const [before, after] = (await textsOf(git, sides)).map((text = '') =>
      withoutManagedSection(path, text).split('\n'),
    );
    const lines =
      patches.get(path)?.filter(({ sign, line }) => (sign === '-' ? before : after)?.[line - 1]?.trim()) ??
      [];
    if (lines.some(({ sign }) => sign !== ' ')) patches.set(path, lines);
    else patches.delete(path);
  }
  return patches;
}

function pathSignals({ signals }: Direction): [reason: string, test: (path: string) => boolean][] {
  const trimmed = (signal: string) => signal.replaceAll('\\', '/').replace(/^\.?\/|\/$/g, '');
  return [
    ...signals.files.map((prefix) => [
      `file signal ${prefix}`,
      (path: string) => `${path}/`.startsWith(`${trimmed(prefix)}/`),
    ]),
    ...signals.modules.map((name) => [
      `module signal ${name}`,
      (path: string) =>
        [path, path.replace(/\.[^./]*$/, '')].some((whole) => `/${whole}/`.includes(`/${trimmed(name)}/`)),
    ]),
  ] as [string, (path: string) => boolean][];
}

/** Where a change touches a direction's signals: at most one line for each signal in each file. */
export function signalHits(direction: Direction, { files }: Change, patches: Patches): Evidence[] {
  const byPath = pathSignals(direction);
  return files.flatMap(({ path, base, head }) => {
    const lines = patches.get(path);
    if (!lines) return [];
    const cite = (reason: string, at: PatchLine | undefined): Evidence => {
      const side = (at ? at.sign === '-' : !head) ? 'base' : 'head';
      const file = (side === 'base' && base?.path) || path;
      return { file, line: at?.line ?? 1, side, text: truncate(at?.text.trim() || file, 200), reason };
    };
    const [reason] = byPath.find(([, test]) => test(path) || (base && test(base.path))) ?? [];
    const patterns = direction.signals.patterns.flatMap((pattern) => {
      const found = lines.filter(({ text }) => text.includes(pattern));
      return found.length > 0
        ? [cite(`pattern signal ${pattern}`, found.find(({ sign }) => sign !== ' ') ?? found[0])]
        : [];
    });
    return patterns.length > 0 || !reason
      ? patterns
      : [
          cite(
            reason,
            lines.find(({ sign }) => sign !== ' '),
          ),
        ];
  });
}

/** Counting cannot give a signal a sign, so without a judge the direction stays neutral. */
export const findingBySignals = (direction: Direction, evidence: Evidence[]): Finding => ({
  direction,
  impact: 'NEUTRAL',
  confidence: 'LOW',
  evidence,
  explanation:
    evidence.length > 0
      ? 'touched, not judged: the direction has signals but no rules'
      : 'no signal was touched',
  reversibility: 'not determined',
  intent: 'not determined',
  decidedBy: 'signals',
});

import { groupBy } from '@skf/core/group-by';
import { matchersOf } from '@skf/core/compass/compass';
import type { Side } from './change';
import type { Concern } from './cross-cutting';
import type { Finding } from './finding';
import type { ChangedFile } from './git/changed-files';
import { findingByRules } from './impact';
import type { Inspection } from './inspect';
import type { Leftover } from './pair-off';
import { findingBySignals } from './signals';
import { withIdentitiesOf, workspaceOf } from './workspace/workspace';

/** The whole change, or one project's part of it. */
export interface Share {
  findings: Finding[];
  concerns: Concern[];
  size: { files: number; added: number; removed: number };
  unparsed: string[];
}

function sizeOf(files: ChangedFile[], { measurement }: Inspection): Share['size'] {
  const size = { files: files.length, added: 0, removed: 0 };
  for (const { path, lines } of files) {
    size.added += lines?.added ?? measurement.outlines.head.get(path)?.lines ?? 0;
    size.removed += lines?.removed ?? 0;
  }
  return size;
}

export const wholeChange = (inspection: Inspection): Share => ({
  findings: inspection.findings,
  concerns: inspection.concerns,
  size: sizeOf(inspection.change.files, inspection),
  unparsed: inspection.measurement.unparsed,
});

/**
 * Splits a change by project root. Matches were paired off over the whole change, so code that moved between
 * projects is in neither's share. `moreRoots` are projects that only another Nx plugin knows.
 */
export async function projectShares(inspection: Inspection, moreRoots: string[] = []) {
  const { change, measurement } = inspection;
  const declared = await change.head.workspace();
  const known = new Set(declared.projects.map(({ root }) => root));
  const more = moreRoots.filter((root) => !known.has(root)).map((root) => ({ root, name: root, tags: [] }));
  const head = workspaceOf([...declared.projects, ...more], declared.aliases);
  const base = withIdentitiesOf(await change.base.workspace(), head);
  const rootsByName = new Map(head.projects.map(({ name, root }) => [name, root]));
  // A project that moved answers for its old folder too.
  const rootOf = (file: string, side: Side) =>
    head.ownerOf(file)?.root ??
    (side === 'base' ? rootsByName.get(base.ownerOf(file)?.name ?? '') : undefined);
  const split = <Item extends { file: string; side?: Side }>(items: Item[], side: Side = 'head') =>
    groupBy(items, (item) => rootOf(item.file, item.side ?? side));

  const touched = change.files.flatMap((changed) => {
    const roots = new Set([rootOf(changed.path, 'head'), rootOf(changed.base?.path ?? changed.path, 'base')]);
    return [...roots].map((root) => ({ root, changed }));
  });
  const files = groupBy(touched, ({ root }) => root);
  const concerns = split(inspection.concerns);
  const unparsed = groupBy(measurement.unparsed, (file) => rootOf(file, 'head'));
  const leftovers = new Map(
    [...measurement.leftovers].map(([matcher, { base, head }]) => [
      matcher,
      { base: split(base, 'base'), head: split(head) },
    ]),
  );
  const findingsIn = inspection.findings.map(({ direction, evidence }) => {
    const hits = split(evidence);
    const matchers = matchersOf(direction).map(({ matcher }) => [matcher, leftovers.get(matcher)] as const);
    const untouched = findingByRules(direction, { leftovers: new Map(), lost: new Set() });
    return (root: string) => {
      if (!direction.rules) return findingBySignals(direction, hits.get(root) ?? []);
      const own = matchers
        .filter(([, all]) => all?.base.has(root) || all?.head.has(root))
        .map(
          ([matcher, all]) =>
            [
              matcher,
              { base: all?.base.get(root) ?? [], head: all?.head.get(root) ?? [] } as Leftover,
            ] as const,
        );
      return own.length > 0
        ? findingByRules(direction, { leftovers: new Map(own), lost: new Set() })
        : untouched;
    };
  });
  const shareOf = (root: string): Share => ({
    findings: findingsIn.map((findingIn) => findingIn(root)),
    concerns: concerns.get(root) ?? [],
    size: sizeOf(files.get(root)?.map(({ changed }) => changed) ?? [], inspection),
    unparsed: unparsed.get(root) ?? [],
  });
  return { changedRoots: [...files.keys()].filter((root) => root !== undefined), shareOf };
}

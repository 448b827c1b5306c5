import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Lock, Pin, Place } from '../ecosystem';
import { integrityOf } from '../integrity';
import { textAt, textsAt } from '../loose-data';
import { cargoToml, cargoWorkspace } from './manifest';

/** Cargo.lock lists each crate's dependencies as `name`, `name version` or `name version (source)`. */
export async function cargoLock(project: string): Promise<Lock | undefined> {
  const manifest = await cargoToml(project);
  if (!manifest) return undefined;
  const file = join((await cargoWorkspace(project)).folder, 'Cargo.lock');
  if (!existsSync(file)) return undefined;
  const { default: satisfies } = await import('semver/functions/satisfies');
  const named = (await import('../toml-lock')).lockedPackages(file);

  const pinFor = (name: string, dependent: unknown, range?: string): Pin | undefined => {
    const references = textsAt(dependent, 'dependencies');
    const isReferenced = (entry: unknown) => {
      const [own, version, source] = ['name', 'version', 'source'].map((key) => textAt(entry, key));
      const spellings = [own, `${own} ${version}`, `${own} ${version} (${source?.replace(/#.*/, '')})`];
      return !dependent || spellings.some((spelling) => spelling && references.includes(spelling));
    };
    const fits = (entry: unknown) =>
      !range || satisfies(textAt(entry, 'version') ?? '', range, { loose: true });
    const entry = named(name).filter(isReferenced).findLast(fits);
    const place = placeOf(entry);
    const dependency = (next: string, nextRange?: string) => pinFor(next, entry, nextRange);
    return (
      place && { name: textAt(entry, 'name') ?? name, version: textAt(entry, 'version'), place, dependency }
    );
  };

  const own = named(textAt(manifest, 'package', 'name') ?? '').find((entry) => !textAt(entry, 'source'));
  return (wanted) =>
    typeof wanted === 'string' ? pinFor(wanted, undefined) : pinFor(wanted.pin.name, own, wanted.pin.range);
}

/** Undefined for a path dependency, whose path only the manifest has. */
function placeOf(entry: unknown): Place | undefined {
  const source = textAt(entry, 'source');
  if (!source) return undefined;
  if (source.startsWith('git+'))
    return { kind: 'git', url: source.replace(/[?#].*/, ''), ref: source.split('#')[1] };
  const integrity = integrityOf('sha256', textAt(entry, 'checksum'));
  return { kind: 'registry', index: source.replace(/^registry\+/, ''), integrity };
}

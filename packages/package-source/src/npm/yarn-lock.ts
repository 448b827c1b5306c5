import { dirname, resolve } from 'node:path';
import type { Lock, Pin } from '../ecosystem';
import { textAt } from '../loose-data';
import { parsedFile } from '../parsed-file';
import { parseLockText } from './lock-text';
import { lockedPin } from './locked-pin';
import { packageJson, pinOfSpec, splitSpec } from './manifest';

/** For each name, its entries by the range that asked for them. */
const readLock = parsedFile((text) => {
  const byName = new Map<string, Map<string, unknown>>();
  for (const [descriptors, entry] of Object.entries(parseLockText(text))) {
    for (const descriptor of descriptors.replaceAll('"', '').split(', ')) {
      const [name, range] = splitSpec(descriptor);
      byName.set(name, (byName.get(name) ?? new Map()).set(range.replace(/::locator=.*/, ''), entry));
    }
  }
  return byName;
});

/** yarn.lock, of Yarn 1 and of later versions, maps each declared range to one version. */
export function yarnLock(file: string, project: string): Lock {
  const top = dirname(file);
  const byName = readLock(file);
  const rootManifest = packageJson(top);

  const pinFor = (name: string, ranges: (string | undefined)[], from: string): Pin | undefined => {
    const entries = byName?.get(name) ?? new Map<string, unknown>();
    const forced = [name, `**/${name}`, `${name}@${ranges[0]}`, `${name}@npm:${ranges[0]}`];
    const key = [...ranges, ...forced.map((selector) => textAt(rootManifest, 'resolutions', selector))]
      .flatMap((range) => (range === undefined ? [] : [range, `npm:${range}`]))
      .find((range) => entries.has(range));
    return key === undefined ? undefined : pinOf(name, key, entries.get(key), from);
  };

  const pinOf = (name: string, range: string, entry: unknown, from: string): Pin => {
    const resolution = textAt(entry, 'resolution');
    const [published, reference] = resolution ? splitSpec(resolution) : [name, range];
    if (reference.startsWith('workspace:'))
      return { name, place: { kind: 'folder', path: resolve(top, reference.slice('workspace:'.length)) } };
    const declared = pinOfSpec(published, reference.replace(/::.*/, ''), from);
    const version = textAt(entry, 'version');
    const dependency = (next: string) => {
      const asked = textAt(entry, 'dependencies', next) ?? textAt(entry, 'optionalDependencies', next);
      return asked === undefined ? undefined : pinFor(next, [asked], top);
    };
    const archive = /__archiveUrl=([^&]+)/.exec(reference)?.[1];
    const address = archive
      ? decodeURIComponent(archive)
      : /^https?:/.test(reference)
        ? reference
        : undefined;
    const resolved = textAt(entry, 'resolved') ?? address;
    if (!resolved || resolved.startsWith('file:')) return { ...declared, version, dependency };
    return lockedPin(
      { name: declared.name, version, resolved, integrity: textAt(entry, 'integrity'), dependency },
      top,
    );
  };

  return (wanted) => {
    const name = typeof wanted === 'string' ? wanted : wanted.name;
    const own = typeof wanted === 'string' ? undefined : pinFor(name, [wanted.range], project);
    // A peer, or a project that Yarn does not install, has no entry of its own and gets what the root has.
    const atRoot = ['dependencies', 'devDependencies'].map((section) => textAt(rootManifest, section, name));
    const isOpen = typeof wanted === 'string' || wanted.use === 'peer';
    return (
      own ??
      pinFor(name, [...atRoot, isOpen ? [...(byName?.get(name)?.keys() ?? [])].at(-1) : undefined], top)
    );
  };
}

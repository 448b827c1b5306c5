import { dirname, resolve } from 'node:path';
import { nameOf, type Lock, type Pin } from '../ecosystem';
import { textAt, valueAt } from '../loose-data';
import { parsedFile } from '../parsed-file';
import { parseLockText } from './lock-text';
import { lockedPin } from './locked-pin';
import { packageJson, pinOfSpec, splitSpec } from './manifest';

/** The entries, and for each name their keys by the range that asked for them. */
const readLock = parsedFile((text) => {
  const entries = parseLockText(text);
  const keysByName = new Map<string, Map<string, string>>();
  for (const key of Object.keys(entries)) {
    for (const descriptor of key.replaceAll('"', '').split(', ')) {
      const [name, range] = splitSpec(descriptor);
      keysByName.set(name, (keysByName.get(name) ?? new Map()).set(range.split('::locator=')[0], key));
    }
  }
  return { entries, keysByName };
});

/** yarn.lock, of Yarn 1 and of later versions, maps each declared range to one version. */
export function yarnLock(file: string): (project: string) => Lock {
  const top = dirname(file);
  const lock = readLock(file);
  const rootManifest = packageJson(top);

  const pinFor = (name: string, ranges: (string | undefined)[], from: string): Pin | undefined => {
    const keys = lock?.keysByName.get(name);
    const forced = !valueAt(rootManifest, 'resolutions')
      ? []
      : [name, `**/${name}`, `${name}@${ranges[0]}`, `${name}@npm:${ranges[0]}`];
    for (const range of [
      ...ranges,
      ...forced.map((selector) => textAt(rootManifest, 'resolutions', selector)),
    ]) {
      const key = range === undefined ? undefined : (keys?.get(range) ?? keys?.get(`npm:${range}`));
      if (key) return pinOf(name, range ?? '', lock?.entries[key], from);
    }
    return undefined;
  };

  const pinOf = (name: string, range: string, entry: unknown, from: string): Pin => {
    const resolution = textAt(entry, 'resolution');
    const [published, reference] = resolution ? splitSpec(resolution) : [name, range];
    if (reference.startsWith('workspace:'))
      return { name, place: { kind: 'folder', path: resolve(top, reference.slice('workspace:'.length)) } };
    const declared = pinOfSpec(published, reference.replace(/^npm:(?=\d+\.[^@]*$)|::.*/g, ''), from);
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

  return (project) => (wanted) => {
    const name = nameOf(wanted);
    const own = typeof wanted === 'string' ? undefined : pinFor(name, [wanted.range], project);
    if (own) return own;
    // A peer, or a project that Yarn does not install, has no entry of its own and gets what the root has.
    const atRoot = ['dependencies', 'devDependencies'].map((section) => textAt(rootManifest, section, name));
    const isOpen = typeof wanted === 'string' || wanted.use === 'peer';
    const any = isOpen ? [...(lock?.keysByName.get(name)?.keys() ?? [])].slice(-1) : [];
    return pinFor(name, [...atRoot, ...any], top);
  };
}

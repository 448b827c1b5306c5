import { dirname, join, resolve } from 'node:path';
import { nameOf, type Lock, type Pin } from '../ecosystem';
import { relativePath } from '../folders';
import { tableAt, textAt, valueAt } from '../loose-data';
import { parsedFile } from '../parsed-file';
import { inlineFields, parseLockText } from './lock-text';
import { lockedPin } from './locked-pin';
import { splitSpec } from './manifest';

const readLock = parsedFile(parseLockText);

const sections = ['dependencies', 'optionalDependencies', 'devDependencies'];

/** A reference such as `1.2.0(react@18.2.0)` names the peers that it was resolved with. */
const withoutPeers = (reference: string) => reference.replace(/\(.*/, '').replace(/^(\d[^_]*)_.*/, '$1');

/** pnpm-lock.yaml, formats 5 to 9, gives each project's versions with catalogs and overrides applied. */
export function pnpmLock(file: string): (project: string) => Lock {
  const top = dirname(file);
  const data = readLock(file);
  const pins = new Map<string, Pin | undefined>();
  const packages = tableAt(data, 'packages');

  const pinIn = (owner: unknown, name: string, from: string): Pin | undefined => {
    const value = valueAt(owner, sections.find((section) => valueAt(owner, section, name)) ?? '', name);
    const reference = textAt(value, 'version') ?? textAt(value);
    if (!reference) return undefined;
    if (reference.startsWith('link:'))
      return { name, place: { kind: 'folder', path: resolve(top, from, reference.slice(5)) } };
    const id = `${name}@${reference}`;
    if (!pins.has(id)) {
      const key = [id, `/${id}`, `/${name}/${reference}`, reference].find(entryOf);
      pins.set(id, key === undefined ? undefined : pinOf(key));
    }
    return pins.get(id);
  };

  const entryOf = (key: string) => valueAt(packages, key) ?? valueAt(packages, withoutPeers(key));

  const pinOf = (key: string): Pin => {
    const entry = entryOf(key);
    const [name, version] = splitSpec(key.replace(/^\/((?:@[^/]+\/)?[^/@]+)[/@]/, '$1@'));
    const { integrity, tarball, directory, repo, commit, path } = inlineFields(textAt(entry, 'resolution'));
    const git = repo && `git+${repo}#${commit}`;
    const pin = lockedPin(
      {
        name: textAt(entry, 'name') ?? name,
        version: textAt(entry, 'version') ?? /^\d.*/.exec(withoutPeers(version))?.[0],
        resolved: git ?? tarball ?? (directory && `file:${join(top, directory)}`),
        integrity,
        deprecated: textAt(entry, 'deprecated'),
        dependency: (next) => pinIn(valueAt(data, 'snapshots', key) ?? entry, next, '.'),
      },
      top,
    );
    return pin.place.kind === 'git' && path ? { ...pin, place: { ...pin.place, folder: path } } : pin;
  };

  const indirect = (name: string) => {
    const keys = Object.keys(valueAt(data, 'snapshots') ?? packages);
    const key = keys.findLast((one) => one.replace(/^\//, '').startsWith(`${name}@`));
    return key === undefined ? undefined : pinOf(key);
  };

  return (project) => {
    const importer = relativePath(top, project) || '.';
    const own = valueAt(data, 'importers', importer);
    // A project that pnpm does not install gets its dependencies from the root.
    return (wanted) =>
      pinIn(own, nameOf(wanted), importer) ??
      pinIn(valueAt(data, 'importers', '.') ?? data, nameOf(wanted), '.') ??
      (typeof wanted === 'string' && importer === '.' ? indirect(wanted) : undefined);
  };
}

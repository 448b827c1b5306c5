import { dirname, posix, resolve } from 'node:path';
import { readJson } from '../data-files';
import { nameOf, type Lock, type Pin } from '../ecosystem';
import { relativePath } from '../folders';
import { tableAt, textAt, valueAt } from '../loose-data';
import { lockedPin } from './locked-pin';
import { splitSpec } from './manifest';
import { exactVersion } from './versions';

/** package-lock.json maps out node_modules, so a dependency is looked for as Node would look for it. */
export function packageLock(file: string): (project: string) => Lock {
  const top = dirname(file);
  const data = readJson(file);
  const packages = tableAt(data, 'packages');
  const entryAt = (path: string) =>
    valueAt(data, 'packages') ? valueAt(packages, path) : nestedEntry(data, path);
  const pinFrom = (from: string, name: string): Pin | undefined => {
    const path = `${from === '.' ? '' : `${from}/`}node_modules/${name}`;
    const entry = entryAt(path);
    if (!entry) return from === '.' ? undefined : pinFrom(posix.dirname(from), name);
    const resolved = textAt(entry, 'resolved');
    if (valueAt(entry, 'link'))
      return { name, place: { kind: 'folder', path: resolve(top, resolved ?? '') } };
    return lockedPin(
      {
        name: textAt(entry, 'name') ?? name,
        version: textAt(entry, 'version'),
        resolved,
        integrity: textAt(entry, 'integrity'),
        deprecated: textAt(entry, 'deprecated'),
        dependency: (next) => pinFrom(path, next),
      },
      top,
    );
  };
  return (project) => {
    const start = relativePath(top, project) || '.';
    return (wanted) => pinFrom(start, nameOf(wanted));
  };
}

/** The first lockfile format nests its entries, and keeps an alias or an address in `version`. */
function nestedEntry(data: unknown, path: string): unknown {
  const [from, ...names] = path.split(/\/?node_modules\//);
  const entry = from ? undefined : valueAt(data, ...names.flatMap((name) => ['dependencies', name]));
  const version = textAt(entry, 'version');
  if (!version || exactVersion(version)) return entry;
  const [name, aliased] = splitSpec(version.slice('npm:'.length));
  const spelled = version.startsWith('npm:')
    ? { name, version: aliased }
    : { version: undefined, resolved: version };
  return { ...tableAt(entry), ...spelled };
}

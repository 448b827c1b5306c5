import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { dirname, resolve } from 'node:path';
import { nameOf, type Lock, type Pin } from '../ecosystem';
import { relativePath } from '../folders';
import { listAt, textAt } from '../loose-data';
import { parsedFile } from '../parsed-file';
import { lockedPin } from './locked-pin';
import { splitSpec } from './manifest';
import { exactVersion } from './versions';

const readLock = parsedFile((text): unknown => {
  const errors: ParseError[] = [];
  const data: unknown = parse(text, errors, { allowTrailingComma: true });
  const [fault] = errors;
  if (!fault) return data;
  const line = text.slice(0, fault.offset).split('\n').length;
  throw Object.assign(new Error(`it is not valid JSON (${printParseErrorCode(fault.error)})`), { line });
});

/** bun.lock maps out node_modules: `a/b` is the `b` inside the package or workspace `a`. */
export function bunLock(file: string): (project: string) => Lock {
  const top = dirname(file);
  const data = readLock(file);
  const pinFrom = (parents: string[], name: string): Pin | undefined => {
    const path = [...parents, name];
    // [name@version, tarball, dependencies, checksum], or for other sources [name@source, dependencies, …].
    const [id, ...rest] = listAt(data, 'packages', path.join('/'));
    if (typeof id !== 'string') return parents.length > 0 ? pinFrom(parents.slice(0, -1), name) : undefined;
    const [published, source] = splitSpec(id);
    const workspace = /^(?:workspace|root):(.*)/.exec(source)?.[1];
    if (workspace !== undefined) return { name, place: { kind: 'folder', path: resolve(top, workspace) } };
    const version = exactVersion(source);
    // Only a local tarball goes without a prefix.
    const address = /^[\w+]{2,}[:@]/.test(source) ? source : `file:${source}`;
    return lockedPin(
      {
        name: published,
        version,
        resolved: version ? textAt(rest[0]) : address,
        integrity: rest.map((field) => textAt(field)).findLast((field) => /^sha\d+-/.test(field ?? '')),
        dependency: (next) => pinFrom(path, next),
      },
      top,
    );
  };
  return (project) => {
    const path = relativePath(top, project);
    const own = path && textAt(data, 'workspaces', path, 'name');
    return (wanted) => {
      const pin = pinFrom(own ? [own] : [], nameOf(wanted));
      const declared = typeof wanted === 'string' ? undefined : wanted.pin.place;
      // Bun keeps a tarball's path as it was declared, from the project's folder.
      return pin?.place.kind === 'archive' && declared?.kind === 'archive'
        ? { ...pin, place: { ...pin.place, url: declared.url } }
        : pin;
    };
  };
}

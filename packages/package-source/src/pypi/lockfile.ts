import { dirname, join, resolve } from 'node:path';
import { nameOf, type Lock, type Pin, type Place } from '../ecosystem';
import { entriesOf } from '../folders';
import { listAt, tableAt, textAt, valueAt } from '../loose-data';
import { governing, type Workspace } from '../workspace';
import { checksums, hashField, placeOfFiles } from './locked-files';
import { readPyproject } from './pyproject';
import { normalName, placeOfAddress } from './requirement';
import { readRequirementsFiles } from './requirements-file';
import { placeOfSource, withIntegrity } from './source-table';

type Reader = (files: [string, ...string[]], project: string, workspace: Workspace) => Promise<Lock>;

// pylock.toml comes last, as beside a tool's own lockfile it is an export of that.
const lockfiles: [name: RegExp, read: Reader][] = [
  [/^uv\.lock$/, ([file], project) => tomlLock(file, project, uvPlace)],
  [/^poetry\.lock$/, ([file], project) => tomlLock(file, project, poetryPlace)],
  [/^pdm\.lock$/, ([file], project) => tomlLock(file, project, pdmPlace)],
  [
    /^Pipfile\.lock$/,
    ([file], _, { once }) => once(file, async () => (await import('./pipenv')).pipfileLock(file)),
  ],
  [
    /^pylock\.([^.]+\.)?toml$/,
    (files, _, { once }) => once(files[0], async () => (await import('./pylock')).pylock(files)),
  ],
];

/** The nearest lockfile, or else the pins of the nearest requirements files. */
export async function pythonLock(project: string, workspace: Workspace): Promise<Lock | undefined> {
  for (const folder of governing(project, workspace)) {
    const entries = workspace.once(`entries of ${folder}`, () => entriesOf(folder));
    for (const [pattern, read] of lockfiles) {
      const [file, ...more] = entries
        .flatMap(({ name }) => (pattern.test(name) ? join(folder, name) : []))
        .sort((a, b) => a.length - b.length);
      if (file) return read([file, ...more], project, workspace);
    }
    const { pins } = readRequirementsFiles(folder);
    if (pins.length > 0) return requirementsLock(pins, folder === project);
  }
  return undefined;
}

function requirementsLock(pins: Pin[], isOwn: boolean): Lock {
  const lock: Lock = (wanted) => {
    const isSettled =
      typeof wanted !== 'string' && (wanted.pin.place.kind !== 'registry' || (!isOwn && wanted.pin.version));
    const named = isSettled ? [] : pins.filter(({ name }) => normalName(name) === normalName(nameOf(wanted)));
    const pin = named.find(({ place }) => 'integrity' in place) ?? named[0];
    return pin && { ...pin, dependency: lock };
  };
  return lock;
}

async function tomlLock(file: string, project: string, placeOf: typeof uvPlace): Promise<Lock> {
  const top = dirname(file);
  const named = (await import('../toml-lock')).lockedPackages(file);
  const [own] = named(textAt(await readPyproject(project), 'project', 'name') ?? '');
  const pinFor = (name: string, dependent: unknown): Pin | undefined => {
    // uv locks a version for each range of Pythons, the oldest first, and then says which one a package gets.
    const groups = ['optional-dependencies', 'dev-dependencies'].flatMap((key) =>
      Object.values(tableAt(dependent, key)),
    );
    const asked = [...listAt(dependent, 'dependencies'), ...groups.flat()].findLast(
      (one) => textAt(one, 'name') === name,
    );
    const version = textAt(asked, 'version');
    const entry = named(name).findLast((one) => !version || textAt(one, 'version') === version);
    if (!entry) return undefined;
    const dependency = (next: string) => pinFor(normalName(next), entry);
    return { name, version: textAt(entry, 'version'), place: placeOf(entry, top), dependency };
  };
  return (wanted) => pinFor(normalName(nameOf(wanted)), own);
}

const checksumsOf = (files: unknown[]) => checksums(files.flatMap(hashField));

function uvPlace(entry: unknown, top: string): Place {
  const [kind, address] =
    Object.entries(tableAt(entry, 'source')).find(([key]) => key !== 'subdirectory') ?? [];
  const files = [...listAt(entry, 'wheels'), valueAt(entry, 'sdist')];
  const text = String(address);
  if (kind === 'git') {
    const folder = URL.parse(text)?.searchParams.get('subdirectory') ?? undefined;
    return { kind, url: text.replace(/[?#].*/, ''), ref: text.split('#')[1], folder };
  }
  if (kind === 'url' || kind === 'path')
    return {
      kind: 'archive',
      url: kind === 'url' ? text : resolve(top, text),
      integrity: checksumsOf(files),
    };
  if (kind !== 'registry') return { kind: 'folder', path: resolve(top, text) };
  return placeOfFiles(files, text.includes('://') ? text : resolve(top, text));
}

function poetryPlace(entry: unknown, top: string): Place {
  const [type, url, folder] = ['type', 'url', 'subdirectory'].map((key) => textAt(entry, 'source', key));
  const integrity = checksumsOf(listAt(entry, 'files'));
  if (!url || type === 'legacy') return { kind: 'registry', index: url ?? 'pypi', integrity };
  if (type === 'git') return { kind: 'git', url, ref: textAt(entry, 'source', 'resolved_reference'), folder };
  return withIntegrity(placeOfAddress(url, top), integrity);
}

/** pdm.lock names no index, and has addresses only under the strategy `static_urls`. */
function pdmPlace(entry: unknown, top: string): Place {
  const [place, files] = [placeOfSource(entry, top), listAt(entry, 'files')];
  return place.kind === 'registry'
    ? placeOfFiles(files, undefined)
    : withIntegrity(place, checksumsOf(files));
}

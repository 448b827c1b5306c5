import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { nameOf, type Lock, type Pin, type Place } from '../ecosystem';
import { integrityOfHash } from '../integrity';
import { listAt, tableAt, textAt, valueAt } from '../loose-data';
import { governing, type Workspace } from '../workspace';
import { bestFile } from './distribution-files';
import { readPyproject } from './pyproject';
import { normalName, placeOfAddress } from './requirement';
import { readRequirementsFiles } from './requirements-file';

/** The nearest uv.lock or poetry.lock, or else the pins of the nearest requirements files. */
export async function pythonLock(project: string, workspace: Workspace): Promise<Lock | undefined> {
  for (const folder of governing(project, workspace)) {
    const file = ['uv.lock', 'poetry.lock']
      .map((name) => join(folder, name))
      .find((path) => existsSync(path));
    if (file) return tomlLock(file, project);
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

async function tomlLock(file: string, project: string): Promise<Lock> {
  const top = dirname(file);
  const named = (await import('../toml-lock')).lockedPackages(file);
  const placeOf = file.endsWith('uv.lock') ? uvPlace : poetryPlace;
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

const checksums = (files: unknown[]) =>
  files.flatMap((file) => integrityOfHash(textAt(file, 'hash')) ?? []).join(' ');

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
    return { kind: 'archive', url: kind === 'url' ? text : resolve(top, text), integrity: checksums(files) };
  if (kind !== 'registry') return { kind: 'folder', path: resolve(top, text) };
  const index = text.includes('://') ? text : resolve(top, text);
  const best = bestFile(
    files.flatMap((file) => {
      const [url, size] = [textAt(file, 'url'), Number(valueAt(file, 'size'))];
      return url ? [{ url, filename: url, size, integrity: checksums([file]) }] : [];
    }),
  );
  return { kind, index, url: best?.url, integrity: best?.integrity ?? checksums(files) };
}

function poetryPlace(entry: unknown, top: string): Place {
  const [type, url, folder] = ['type', 'url', 'subdirectory'].map((key) => textAt(entry, 'source', key));
  const integrity = checksums(listAt(entry, 'files'));
  if (!url || type === 'legacy') return { kind: 'registry', index: url ?? 'pypi', integrity };
  if (type === 'git') return { kind: 'git', url, ref: textAt(entry, 'source', 'resolved_reference'), folder };
  const place = placeOfAddress(url, top);
  return place.kind === 'archive' ? { ...place, integrity } : place;
}

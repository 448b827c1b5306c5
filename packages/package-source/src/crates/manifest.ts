import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { readJson, readToml } from '../data-files';
import type { Manifest, Place, Requirement } from '../ecosystem';
import { foldersUp, ownFile, relativePath } from '../folders';
import { tableAt, textAt, valueAt } from '../loose-data';
import { readReadme } from '../readme';
import { repositoryUrl } from '../repository-url';

export const normalName = (name: string) => name.toLowerCase().replaceAll('_', '-');

export const cargoToml = (folder: string) => readToml(ownFile(folder, 'Cargo.toml'));

export const isPublished = (folder: string) =>
  ['Cargo.toml.orig', '.cargo-checksum.json'].some((file) => existsSync(join(folder, file)));

/** The manifest that a crate inherits from. A published crate inherits nothing. */
export async function cargoWorkspace(folder: string): Promise<{ folder: string; manifest: unknown }> {
  const own = await cargoToml(folder);
  const named = textAt(own, 'package', 'workspace');
  for (const above of isPublished(folder) ? [] : named ? [resolve(folder, named)] : foldersUp(folder)) {
    const manifest = await cargoToml(above);
    if (valueAt(manifest, 'workspace')) return { folder: above, manifest };
  }
  return { folder, manifest: own };
}

/** Cargo reads a bare `1.2` as `^1.2`, and joins conditions with commas. */
const semverRange = (requirement: string) =>
  requirement
    .split(',')
    .map((part) => part.replaceAll(' ', '').replace(/^(?=\d[^*]*$)/, '^'))
    .join(' ');

export const exactVersion = (wanted: string | undefined) =>
  /^=?v?(\d+\.\d+\.\d+(?:[-+][\w.+-]+)?)$/.exec(wanted ?? '')?.[1];

const sections = {
  dependencies: 'runtime',
  'build-dependencies': 'development',
  'dev-dependencies': 'development',
} as const;

export async function crateRequirements(folder: string): Promise<Requirement[]> {
  const manifest = await cargoToml(folder);
  if (!manifest) return [];
  const workspace = await cargoWorkspace(folder);
  const requirementOf = (name: string, own: unknown, use: Requirement['use']): Requirement => {
    const inherits = valueAt(own, 'workspace');
    const value = inherits ? valueAt(workspace.manifest, 'workspace', 'dependencies', name) : own;
    const published = textAt(value, 'package') ?? name;
    const written = textAt(value) ?? textAt(value, 'version');
    const range = written && semverRange(written);
    const patch = valueAt(workspace.manifest, 'patch', textAt(value, 'registry') ?? 'crates-io', published);
    const place = placeOf(value, inherits ? workspace.folder : folder) ??
      placeOf(patch, workspace.folder) ?? {
        kind: 'registry',
        index: textAt(value, 'registry') ?? textAt(value, 'registry-index'),
      };
    const pin = { name: published, version: exactVersion(range), range, place };
    return {
      name,
      range: written ?? '*',
      use: use === 'runtime' && valueAt(own, 'optional') ? 'optional' : use,
      pin,
    };
  };
  const tables = [manifest, ...Object.values(tableAt(manifest, 'target'))];
  return Object.entries(sections).flatMap(([section, use]) =>
    tables.flatMap((table) =>
      Object.entries(tableAt(table, section)).map(([name, own]) => requirementOf(name, own, use)),
    ),
  );
}

function placeOf(dependency: unknown, folder: string): Place | undefined {
  const [path, url, ...refs] = ['path', 'git', 'rev', 'tag', 'branch'].map((key) => textAt(dependency, key));
  if (path) return { kind: 'folder', path: resolve(folder, path) };
  return url ? { kind: 'git', url, ref: refs.find(Boolean) } : undefined;
}

export async function readCrate(folder: string): Promise<Manifest | undefined> {
  const manifest = await cargoToml(folder);
  const name = textAt(manifest, 'package', 'name');
  if (!name) {
    const holder = {
      name: basename(folder),
      folder,
      root: folder,
      requirements: [],
      readme: readReadme(folder),
    };
    return manifest ? { ...holder, role: 'workspace' } : undefined;
  }
  const workspace = await cargoWorkspace(folder);
  const inherits = (key: string) => valueAt(manifest, 'package', key, 'workspace');
  const valueOf = (key: string) =>
    inherits(key)
      ? valueAt(workspace.manifest, 'workspace', 'package', key)
      : valueAt(manifest, 'package', key);
  const field = (key: string) => textAt(valueOf(key));
  // A member may share its workspace's README.
  const readmePath =
    field('readme') && resolve(inherits('readme') ? workspace.folder : folder, field('readme') ?? '');
  const shared = readmePath && readReadme(workspace.folder, relativePath(workspace.folder, readmePath));
  const hasLibrary = valueAt(manifest, 'lib') || existsSync(join(folder, 'src/lib.rs'));
  const library = valueOf('publish') === false ? 'private library' : 'library';
  const origin = ownFile(folder, '.cargo_vcs_info.json');
  return {
    name,
    folder,
    root: folder,
    version: field('version'),
    description: field('description'),
    license: field('license'),
    homepage: field('homepage'),
    repository: repositoryUrl(field('repository')),
    commit: origin && textAt(readJson(origin), 'git', 'sha1'),
    readme:
      shared && resolve(workspace.folder, shared.file) === readmePath
        ? { ...shared, file: relativePath(folder, readmePath) }
        : readReadme(folder),
    requirements: await crateRequirements(folder),
    role: hasLibrary ? library : valueAt(manifest, 'workspace') ? 'workspace' : 'tooling',
  };
}

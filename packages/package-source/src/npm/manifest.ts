import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { readJson } from '../data-files';
import type { Manifest, Pin, Requirement } from '../ecosystem';
import { entriesOf, ownFile } from '../folders';
import { listAt, tableAt, textAt, valueAt } from '../loose-data';
import { readReadme } from '../readme';
import { repositoryUrl } from '../repository-url';
import { exactVersion } from './versions';

export function packageJson(folder: string): unknown {
  const file = ownFile(folder, 'package.json');
  return file && readJson(file);
}

export const isNpmName = (name: string) => /^(@[\w~-][\w.~-]*\/[\w~-]|[a-z\d~-])[\w.~-]*$/i.test(name);

/** Splits `name@rest`, where the name may have a scope. */
export function splitSpec(spec: string): [name: string, rest: string] {
  const at = spec.indexOf('@', 1);
  return at < 0 ? [spec, ''] : [spec.slice(0, at), spec.slice(at + 1)];
}

/** What a dependency's value means, in the spellings of npm, pnpm and Yarn. Paths start at `folder`. */
export function pinOfSpec(name: string, spec: string, folder: string): Pin {
  if (!/[:/]|^\./.test(spec))
    return { name, version: exactVersion(spec), range: spec || undefined, place: { kind: 'registry' } };
  if (spec.startsWith('npm:')) {
    const [aliased, range] = splitSpec(spec.slice(4));
    const isAlias = range !== '' || /^(@|(?!v\d)[a-z])/i.test(aliased);
    return isAlias ? pinOfSpec(aliased, range, folder) : pinOfSpec(name, aliased, folder);
  }
  if (spec.startsWith('patch:')) {
    const [, patched] = splitSpec(decodeURIComponent(spec.slice(6).replace(/#.*/, '')));
    return pinOfSpec(name, patched, folder);
  }
  const local = /^(?:(?:file|link|portal):|(?=\.{1,2}(?:\/|$)|~?\/))(.*)/.exec(spec)?.[1];
  if (local !== undefined) {
    const path = resolve(folder, local.replace(/#.*|::.*/, '').replace(/^~(?=\/)/, homedir()));
    const isArchive = /\.(tgz|tar|tar\.gz)$/.test(path);
    return { name, place: isArchive ? { kind: 'archive', url: path } : { kind: 'folder', path } };
  }
  if (spec.startsWith('workspace:')) return { name, place: { kind: 'sibling' } };
  const [address = '', fragment = ''] = spec.split('#');
  const isGit = /^(git[+:@]|ssh:|(github|gitlab|bitbucket|gist):|[\w.-]+\/[\w.-]+$)|\.git$/.test(address);
  if (isGit || /^https:\/\/(github|gitlab)\.com\/[^/]+\/[^/]+$/.test(address)) {
    const parts = fragment.split(/&|::/);
    const folder = parts.find((part) => part.startsWith('path:'))?.replace(/^path:\/?/, '');
    const ref = parts.find((part) => !/^(path:|workspace=)/.test(part))?.replace(/^(commit|head|tag)=/, '');
    return { name, place: { kind: 'git', url: address, ref: ref || undefined, folder } };
  }
  if (/^https?:/.test(spec)) return { name, place: { kind: 'archive', url: address } };
  // Such as `catalog:` or `jsr:`, which only a lockfile or an installation can settle.
  return { name, range: spec, place: { kind: 'registry' } };
}

// The first of these that names a package decides its use.
const sections = {
  optionalDependencies: 'runtime',
  dependencies: 'runtime',
  peerDependencies: 'peer',
  devDependencies: 'development',
} as const;

const requirementsOf = new WeakMap<object, Requirement[]>();

export function npmRequirements(folder: string): Requirement[] {
  const manifest = tableAt(packageJson(folder));
  const isOptionalPeer = (name: string) =>
    valueAt(manifest, 'peerDependenciesMeta', name, 'optional') === true;
  const requirements =
    requirementsOf.get(manifest) ??
    Object.entries(sections).flatMap(([section, use]) =>
      Object.entries(tableAt(manifest, section))
        .filter((entry): entry is [string, string] => typeof entry[1] === 'string' && isNpmName(entry[0]))
        .map(([name, range]) => ({
          name,
          range,
          use,
          isOptional: use === 'peer' && isOptionalPeer(name),
          pin: pinOfSpec(name, range, folder),
        })),
    );
  requirementsOf.set(manifest, requirements);
  return requirements;
}

export function readNpmPackage(folder: string): Manifest | undefined {
  const manifest = packageJson(folder);
  if (manifest === undefined) return undefined;
  const license = valueAt(manifest, 'license') ?? listAt(manifest, 'licenses')[0];
  return {
    name: textAt(manifest, 'name') ?? basename(folder),
    folder,
    root: folder,
    version: textAt(manifest, 'version'),
    description: textAt(manifest, 'description'),
    license: textAt(license) ?? textAt(license, 'type'),
    homepage: textAt(manifest, 'homepage'),
    repository: repositoryUrl(textAt(manifest, 'repository') ?? textAt(manifest, 'repository', 'url')),
    commit: textAt(manifest, 'gitHead'),
    readme: readReadme(folder),
    requirements: npmRequirements(folder),
    role: roleOf(manifest, folder),
  };
}

function roleOf(manifest: unknown, folder: string): Manifest['role'] {
  const holds = (path: string, pattern: RegExp) => entriesOf(path).some(({ name }) => pattern.test(name));
  const index = /^index\.(d\.)?[cm]?[jt]sx?$/;
  const hasEntry =
    ['exports', 'main', 'module', 'types', 'typings'].some((field) => valueAt(manifest, field)) ||
    [folder, join(folder, 'src')].some((path) => holds(path, index));
  const isPrivate = valueAt(manifest, 'private');
  if (hasEntry && !isPrivate) return 'library';
  if (valueAt(manifest, 'workspaces') || holds(folder, /^(pnpm-workspace\.yaml|lerna\.json)$/))
    return 'workspace';
  return hasEntry ? 'private library' : 'tooling';
}

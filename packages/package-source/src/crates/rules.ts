import { dirname } from 'node:path';
import { isOwnCode, type EcosystemRules, type Found, type Pin } from '../ecosystem';
import { textAt } from '../loose-data';
import { cargoLock } from './lockfile';
import { cargoToml, crateRequirements, isPublished, normalName, readCrate } from './manifest';
import { cratesIn } from './unpacked-crates';

export const crates: EcosystemRules = {
  ecosystem: 'crates',
  service: 'crates.io',
  manifestFile: /^Cargo\.toml$/,
  sourceFile: /\.rs$/,
  isName: (name) => /^[a-z_][\w-]*$/i.test(name),
  normalName,
  knownAs: (_, published) => published,
  matches,
  packageName: async (folder) => textAt(await cargoToml(folder), 'package', 'name'),
  read: readCrate,
  requirements: crateRequirements,
  lock: cargoLock,
  // Cargo installs nothing into a project. `release` looks among its downloads.
  installed: () => undefined,
  dependency: crateDependency,
  release: async (pin, workspace) => (await import('./registry')).cratesRelease(pin, workspace),
  async usesOwnRegistry(workspace) {
    const { crateSource } = await import('./cargo-config');
    return !(await crateSource(undefined, workspace)).isPublic;
  },
};

async function matches(version: string, wanted: string): Promise<boolean> {
  if (version === wanted) return true;
  const { default: satisfies } = await import('semver/functions/satisfies');
  return satisfies(version, wanted.replaceAll(',', ' '), { loose: true });
}

async function* crateDependency(name: string, parent: Found): AsyncIterable<Pin | undefined> {
  const required =
    parent.requirements.find((one) => normalName(one.name) === normalName(name)) ??
    parent.requirements.find((one) => normalName(one.pin.name) === normalName(name));
  if (!required) return;
  const { pin } = required;
  if (pin.place.kind === 'folder') return yield pin;
  // A published crate may carry the lockfile of its author, which says nothing of what its users get.
  const isOwn = isOwnCode(parent) && !isPublished(parent.folder);
  const locked = isOwn
    ? (await cargoLock(parent.folder))?.(required)
    : parent.pin?.dependency?.(pin.name, pin.range);
  yield locked;
  const isAmongCrates = parent.origin === 'folder' || parent.origin === 'installed';
  for (const { folder, version } of isAmongCrates
    ? (await cratesIn(dirname(parent.folder), pin.name)).reverse()
    : []) {
    if (await matches(version, pin.range ?? '*'))
      yield { name: pin.name, version, place: { kind: 'installed', path: folder } };
  }
  yield pin;
}

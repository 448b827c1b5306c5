import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { entriesOf } from '../folders';
import { textAt } from '../loose-data';
import { cargoHome, type CrateSource } from './cargo-config';
import { cargoToml, normalName } from './manifest';

/** The versions of a crate in a folder of crates, each named `NAME` or `NAME-VERSION`. */
export async function cratesIn(parent: string, name: string): Promise<{ folder: string; version: string }[]> {
  const found = [];
  for (const entry of entriesOf(parent)) {
    if (normalName(entry.name.replace(/-\d+\.\d.*/, '')) !== normalName(name)) continue;
    const folder = join(parent, entry.name);
    const manifest = await cargoToml(folder);
    const [own = '', version] = [textAt(manifest, 'package', 'name'), textAt(manifest, 'package', 'version')];
    if (version && normalName(own) === normalName(name)) found.push({ folder, version });
  }
  return found;
}

/** What Cargo has downloaded from a source and verified. It names a source's folder after the host. */
export async function downloadedByCargo(name: string, { address, isPublic }: CrateSource) {
  const sources = join(cargoHome(), 'registry/src');
  const hosts = isPublic ? ['index.crates.io', 'github.com'] : [URL.parse(address)?.hostname];
  const folders = entriesOf(sources).filter((entry) => hosts.includes(entry.name.replace(/-\w+$/, '')));
  const crates = await Promise.all(folders.map((entry) => cratesIn(join(sources, entry.name), name)));
  // Cargo writes this file once a crate is whole.
  return crates.flat().filter(({ folder }) => existsSync(join(folder, '.cargo-ok')));
}

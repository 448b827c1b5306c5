import { SkfError } from '@skf/core/errors';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { readToml } from '../data-files';
import { foldersUp } from '../folders';
import { tableAt, textAt } from '../loose-data';
import { mirrorUrl } from '../services';
import type { Workspace } from '../workspace';

/** Where Cargo gets a registry's crates, once source replacement is applied. */
export interface CrateSource {
  kind: 'sparse' | 'git' | 'directory' | 'local-registry';
  /** A URL without a trailing slash, or a folder. */
  address: string;
  token?: string;
  isPublic?: boolean;
}

const publicIndex = 'https://index.crates.io';

const isCratesIo = (index: string) =>
  ['crates-io', `sparse+${publicIndex}`, 'https://github.com/rust-lang/crates.io-index'].includes(
    bare(index),
  );

const bare = (url: string) => url.replace(/(\.git)?\/?$/, '');

export const cargoHome = () => process.env['CARGO_HOME'] || join(homedir(), '.cargo');

/** Cargo's settings files for a project, the one that counts most first. */
async function settingsFiles(project: string) {
  const folders = [...foldersUp(project).map((folder) => join(folder, '.cargo')), cargoHome()];
  const paths = [
    ...folders.flatMap((folder) => [join(folder, 'config'), join(folder, 'config.toml')]),
    join(cargoHome(), 'credentials.toml'),
  ];
  return Promise.all(
    paths.map(async (path) => ({ base: dirname(dirname(path)), settings: await readToml(path) })),
  );
}

/** `recorded` is a registry's name or the address of its index. */
export async function crateSource(recorded: string | undefined, workspace: Workspace): Promise<CrateSource> {
  const files = await settingsFiles(workspace.dependents[0] ?? workspace.root);
  const fileWith = (...path: string[]) => files.find(({ settings }) => textAt(settings, ...path));
  const setting = (...path: string[]) =>
    process.env[`CARGO_${path.join('_').toUpperCase().replaceAll('-', '_')}`] ||
    textAt(fileWith(...path)?.settings, ...path);
  const nameOf = (address: string, section: string, key: string) => {
    const names = files.flatMap(({ settings }) => Object.keys(tableAt(settings, section)));
    const inVariables = Object.keys(process.env).flatMap(
      (name) => /^CARGO_REGISTRIES_(\w+)_INDEX$/.exec(name)?.[1] ?? [],
    );
    return [...names, ...inVariables].find(
      (name) => bare(setting(section, name, key) ?? '') === bare(address),
    );
  };

  const asked = !recorded || isCratesIo(recorded) ? 'crates-io' : recorded;
  const wanted = asked.includes('://') ? asked : setting('registries', asked, 'index');
  let name = (wanted && nameOf(wanted, 'source', 'registry')) || asked;
  // Cargo refuses a cycle of replacements; here it only has to end.
  for (let step = 0; step < 20; step++) name = setting('source', name, 'replace-with') ?? name;
  for (const kind of ['directory', 'local-registry'] as const) {
    const file = fileWith('source', name, kind);
    if (file) return { kind, address: resolve(file.base, textAt(file.settings, 'source', name, kind) ?? '') };
  }
  const index = setting('source', name, 'registry') ?? setting('registries', name, 'index') ?? name;
  if (isCratesIo(index))
    return {
      kind: 'sparse',
      address: (await mirrorUrl('crates_index_url', workspace)) ?? publicIndex,
      isPublic: true,
    };
  if (!index.includes('://'))
    throw new SkfError(`No Cargo registry named ${name} is set up.`, 'Add it to .cargo/config.toml.');
  const registry = nameOf(index, 'registries', 'index');
  return {
    kind: index.startsWith('sparse+') ? 'sparse' : 'git',
    address: index.replace(/^sparse\+|\/$/g, ''),
    token: registry && setting('registries', registry, 'token'),
  };
}

import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readJson } from '../data-files';
import type { Pin } from '../ecosystem';
import { entriesOf, isFolder } from '../folders';
import { textAt, valueAt } from '../loose-data';
import { governing, type Workspace } from '../workspace';
import { coreMetadata } from './core-metadata';
import { isNamedLike, recordedImportNames } from './import-names';
import { normalName, placeOfAddress } from './requirement';

export const infoFolder = /^(.+?)(?:-(\d[^-]*)(?:-.*)?)?\.(?:dist|egg)-info$/;

/** The site-packages folders that a project may run with: its own environment first, then an activated one. */
export function sitePackages(project: string, workspace: Workspace): string[] {
  const { UV_PROJECT_ENVIRONMENT, VIRTUAL_ENV, CONDA_PREFIX } = process.env;
  const local = governing(project, workspace).flatMap((folder) =>
    [UV_PROJECT_ENVIRONMENT, '.venv', 'venv'].map((name) => name && resolve(folder, name)),
  );
  return [...local, VIRTUAL_ENV, CONDA_PREFIX].flatMap((environment) => {
    if (!environment || !existsSync(environment)) return [];
    const pythons = entriesOf(join(environment, 'lib')).filter(({ name }) => /^(python|pypy)\d/.test(name));
    // Windows has no folder for the Python version.
    return [...pythons.map(({ name }) => `lib/${name}`).reverse(), 'Lib']
      .map((path) => join(environment, path, 'site-packages'))
      .filter(isFolder);
  });
}

const distributionsIn = (site: string) =>
  entriesOf(site).flatMap((entry) => {
    const [, name, version] = infoFolder.exec(entry.name) ?? [];
    return name && !entry.isFile() ? [{ name, version, path: join(site, entry.name) }] : [];
  });

type Distribution = ReturnType<typeof distributionsIn>[number];

function pinOf({ name, path, ...named }: Distribution): Pin {
  const version = named.version ?? coreMetadata(path)?.version;
  const origin = readJson(join(path, 'direct_url.json'));
  const editable = valueAt(origin, 'dir_info', 'editable') === true && textAt(origin, 'url');
  return { name, version, place: editable ? placeOfAddress(editable, path) : { kind: 'installed', path } };
}

/** An installed distribution. An editable one gives the folder that it is edited in. */
export function installedDistribution(name: string, sites: string[]): Pin | undefined {
  for (const site of sites) {
    const found = distributionsIn(site).find((one) => normalName(one.name) === normalName(name));
    if (found) return pinOf(found);
  }
  return undefined;
}

/** The installed distribution that provides a module. */
export function providerOf(module: string, sites: string[]): Pin | undefined {
  const [top = ''] = module.split('.');
  const provides = ({ name, path }: Distribution) =>
    recordedImportNames(path, name).some(
      (own) => `${module}.`.startsWith(`${own}.`) || own.startsWith(`${module}.`),
    );
  for (const site of sites.filter((path) => entriesOf(path).some(({ name }) => name.split('.')[0] === top))) {
    const all = distributionsIn(site);
    const found = all.filter(({ name }) => isNamedLike(name, module)).find(provides) ?? all.find(provides);
    if (found) return pinOf(found);
  }
  return undefined;
}

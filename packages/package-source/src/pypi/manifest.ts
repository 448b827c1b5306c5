import { readText } from '@skf/core/text-file';
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Manifest } from '../ecosystem';
import { entriesOf, foldersUp, ownFile, relativePath } from '../folders';
import { tableAt, textAt, valueAt } from '../loose-data';
import { readReadme } from '../readme';
import { repositoryAmong } from '../repository-url';
import { coreMetadata, shortLicense } from './core-metadata';
import { infoFolder, providerOf } from './environment';
import { projectLayout, recordedImportNames } from './import-names';
import { pyprojectRequirements, readPyproject } from './pyproject';
import { setupMetadata } from './setup-files';

const isImportPackage = (folder: string) =>
  ['py', 'pyi'].some((end) => existsSync(join(folder, `__init__.${end}`)));
const isProject = (folder: string) =>
  ['pyproject.toml', 'setup.py', 'setup.cfg'].some((file) => ownFile(folder, file));

export async function pythonProjectName(folder: string): Promise<string | undefined> {
  const pyproject = await readPyproject(folder);
  return (
    textAt(pyproject, 'project', 'name') ??
    textAt(pyproject, 'tool', 'poetry', 'name') ??
    setupMetadata(folder).name
  );
}

/** Reads an installation's info folder, an unpacked wheel or sdist, a project, or an import package. */
export async function readPythonPackage(folder: string): Promise<Manifest | undefined> {
  if (infoFolder.test(basename(folder))) return readDistribution(folder);
  const [info, another] = entriesOf(folder).filter(({ name }) => name.endsWith('.dist-info'));
  if (info && !another) return readDistribution(join(folder, info.name));
  const isWhole =
    !isImportPackage(folder) || ownFile(folder, 'PKG-INFO') || (await pythonProjectName(folder));
  return isWhole ? readProject(folder) : readImportPackage(folder);
}

function readDistribution(info: string): Manifest {
  const metadata = coreMetadata(info);
  const [, named = '', numbered] = infoFolder.exec(basename(info)) ?? [];
  const [name, version] = [metadata?.name ?? named, metadata?.version ?? numbered];
  const layout = { folder: info, root: dirname(info), importNames: recordedImportNames(info, name) };
  return { requirements: [], ...metadata, ...layout, name, version, role: 'library' };
}

/** It takes its version and README from the installation or project that it is part of. */
async function readImportPackage(folder: string): Promise<Manifest> {
  const outside = foldersUp(folder).filter((above) => !isImportPackage(above));
  // The folders of a namespace have no `__init__.py`, but lie just below one of these.
  const isRoot = (above: string) => /^(site|dist)-packages$/.test(basename(above));
  const root = outside.slice(0, 3).find(isRoot) ?? outside[0] ?? dirname(folder);
  const module = relativePath(root, folder).replaceAll('/', '.');
  const installed = providerOf(module, [root])?.place;
  const project = [root, dirname(root)].find(isProject);
  const around = project && (await readProject(project));
  const isPart = around && around.root === root && around.importNames?.includes(module.split('.')[0] ?? '');
  const whole =
    installed?.kind === 'installed' ? readDistribution(installed.path) : isPart ? around : undefined;
  const isAll = whole?.importNames?.[0] === module;
  return {
    requirements: [],
    ...whole,
    name: isAll ? whole.name : module,
    version: whole?.version ?? versionInCode(root, module),
    readme: readReadme(folder) ?? whole?.readme,
    folder,
    root,
    importNames: [module],
    role: 'library',
  };
}

async function readProject(folder: string): Promise<Manifest | undefined> {
  const pyproject = await readPyproject(folder);
  const [built, setup] = [coreMetadata(folder), setupMetadata(folder)];
  const field = (...path: string[]) =>
    textAt(pyproject, 'project', ...path) ?? textAt(pyproject, 'tool', 'poetry', ...path);
  const declaredName = built?.name ?? field('name') ?? setup.name;
  const name = declaredName ?? basename(folder);
  const layout = projectLayout(folder, name, pyproject, setup.packageFolder);
  const [main] = layout.importNames;
  if (!declaredName && !main && !pyproject) return undefined;
  const links = Object.entries({
    homepage: field('homepage') ?? setup.homepage,
    repository: field('repository'),
    ...tableAt(pyproject, 'project', 'urls'),
  }).filter((link): link is [string, string] => typeof link[1] === 'string');
  const isLibrary = main && (declaredName || ownFile(folder, 'setup.py'));
  const declared = [...pyprojectRequirements(pyproject, folder), ...setup.requirements];
  return {
    ...layout,
    // A name that only setup.py can compute is most likely that of its import package.
    name: declaredName ?? (layout.importNames.length === 1 && main ? main : name),
    folder,
    version:
      built?.version ?? field('version') ?? setup.version ?? (main && versionInCode(layout.root, main)),
    description: built?.description ?? field('description') ?? setup.description,
    license: built?.license ?? shortLicense(field('license') ?? field('license', 'text') ?? setup.license),
    homepage: built?.homepage ?? links.find(([label]) => /^home/i.test(label))?.[1],
    repository: built?.repository ?? repositoryAmong(links),
    readme: readReadme(folder, field('readme') ?? field('readme', 'file')) ?? built?.readme,
    requirements: built?.requirements?.length ? built.requirements : declared,
    role: isLibrary ? 'library' : valueAt(pyproject, 'tool', 'uv', 'workspace') ? 'workspace' : 'tooling',
  };
}

function versionInCode(root: string, module: string): string | undefined {
  const path = module.replaceAll('.', '/');
  const files = ['__init__', '_version', '__version__', '__about__', 'version'].map(
    (name) => `${path}/${name}.py`,
  );
  for (const file of [...files, `${path}.py`].flatMap((name) => ownFile(root, name) ?? [])) {
    const version = /^(?:__version__|VERSION)\b[^"'\n]*=[ ]*["'](\d[^"'\n]*)["']/m.exec(
      readText(file) ?? '',
    )?.[1];
    if (version) return version;
  }
  return undefined;
}

import type { EcosystemRules } from '../ecosystem';
import { entriesOf } from '../folders';
import { governing } from '../workspace';
import { pythonDependency } from './dependency';
import { installedDistribution, sitePackages } from './environment';
import { pythonLock } from './lockfile';
import { pythonProjectName, readPythonPackage } from './manifest';
import { pyprojectRequirements, readPyproject, withUvSources } from './pyproject';
import { exactVersion, normalName } from './requirement';
import { readRequirementsFiles } from './requirements-file';
import { setupMetadata } from './setup-files';

export const pypi: EcosystemRules = {
  ecosystem: 'pypi',
  service: 'PyPI',
  manifestFile: /^(pyproject\.toml|setup\.(py|cfg)|PKG-INFO|METADATA|__init__\.pyi?)$/,
  sourceFile: /\.pyi?$/,
  isName: (name) => /^[a-z\d]([\w.-]*[a-z\d])?$/i.test(name),
  normalName,
  knownAs: (_, published) => normalName(published),
  matches: async (version, wanted) =>
    version === exactVersion(wanted) || (await import('./versions')).isInRange(version, wanted),
  packageName: pythonProjectName,
  read: readPythonPackage,
  async requirements(folder, workspace) {
    const isDeclaration = /^(pyproject\.toml|setup\.(py|cfg)|Pipfile)$|requirements/i;
    const names = entriesOf(folder).map(({ name }) => name);
    if (!names.some((name) => isDeclaration.test(name))) return [];
    const own = [
      ...pyprojectRequirements(await readPyproject(folder), folder),
      ...setupMetadata(folder).requirements,
      ...(names.includes('Pipfile') ? await (await import('./pipenv')).pipfileRequirements(folder) : []),
    ];
    const listed = readRequirementsFiles(
      folder,
      own.some(({ use }) => use === 'runtime'),
    ).direct;
    return withUvSources([...own, ...listed], governing(folder, workspace));
  },
  lock: pythonLock,
  installed: (name, folder, workspace) => installedDistribution(name, sitePackages(folder, workspace)),
  dependency: (name, parent, workspace) => pythonDependency(pypi, name, parent, workspace),
  release: async (pin, workspace) => (await import('./registry')).pypiRelease(pin, workspace),
  async usesOwnRegistry(workspace) {
    const { indexesFor, isPublicIndex } = await import('./indexes');
    return !(await indexesFor(undefined, workspace)).some(isPublicIndex);
  },
};

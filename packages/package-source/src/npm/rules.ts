import type { EcosystemRules } from '../ecosystem';
import { textAt } from '../loose-data';
import { npmDependency } from './dependency';
import { installedPackage } from './installed';
import { npmLock, projectRequirements } from './lockfile';
import { isNpmName, packageJson, readNpmPackage } from './manifest';
import { matches } from './versions';

export const npm: EcosystemRules = {
  ecosystem: 'npm',
  service: 'npm',
  manifestFile: /^package\.json$/,
  sourceFile: /\.([cm]?[jt]sx?)$/,
  isName: isNpmName,
  normalName: (name) => name,
  knownAs: (declared) => declared,
  matches,
  packageName: (folder) => textAt(packageJson(folder), 'name'),
  read: readNpmPackage,
  requirements: projectRequirements,
  lock: npmLock,
  installed: installedPackage,
  dependency: (name, parent, workspace) => npmDependency(npm, name, parent, workspace),
  release: async (pin, workspace) => (await import('./registry')).npmRelease(pin, workspace),
  async usesOwnRegistry(workspace) {
    const { npmOptions, registryOf } = await import('./config');
    return !(await registryOf('', await npmOptions(workspace), workspace)).isPublic;
  },
};

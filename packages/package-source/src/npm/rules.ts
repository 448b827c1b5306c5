import type { EcosystemRules } from '../ecosystem';
import { npmDependency } from './dependency';
import { installedPackage } from './installed';
import { exactVersion, isNpmName, npmRequirements, readNpmPackage } from './manifest';

export const rules: EcosystemRules = {
  ecosystem: 'npm',
  service: 'npm',
  isName: isNpmName,
  normalName: (name) => name,
  exactVersion,
  read: readNpmPackage,
  requirements: npmRequirements,
  locked: () => undefined,
  installed: installedPackage,
  dependency: npmDependency,
  release: async (pin, workspace) => (await import('./registry')).npmRelease(pin, workspace),
  async usesOwnRegistry(workspace) {
    const { npmOptions, publicRegistry, registryOf } = await import('./config');
    return registryOf('', await npmOptions(workspace.root)) !== publicRegistry;
  },
};

import type { PackageSource } from '@skf/package-source/package-source';
import { isAbsolute, relative } from 'node:path';
import { fingerprint, provenanceOf } from './api/provenance';
import type { Tracking } from './compile/compile';
import { extract } from './extract';

/** Whether the target names a package, rather than a project, a folder or a git URL. */
export const hasVersions = (target: string) => /^(npm|pypi|crates):/.test(target);

const isInWorkspace = ({ origin, root }: PackageSource, workspaceRoot: string) => {
  const path = relative(workspaceRoot, root);
  return (
    origin === 'project' ||
    (origin === 'folder' && !isAbsolute(path) && !/^\.\.|node_modules|site-packages/.test(path))
  );
};

/** The library with its third-party dependencies cut off, so that its fingerprint depends on tracked source alone. */
function alone(source: PackageSource, workspaceRoot: string): PackageSource {
  return {
    ...source,
    async dependency(name) {
      const dependency = await source.dependency(name);
      return dependency && isInWorkspace(dependency, workspaceRoot)
        ? alone(dependency, workspaceRoot)
        : undefined;
    },
  };
}

export async function apiFingerprint(
  source: PackageSource,
  workspaceRoot: string,
  scope?: string[],
): Promise<string> {
  return fingerprint(provenanceOf((await extract(alone(source, workspaceRoot), scope)).modules));
}

/** What `nx sync` will compare this skill with. */
export async function trackingOf(
  source: PackageSource,
  workspaceRoot: string,
  scope?: string[],
): Promise<Tracking> {
  if (isInWorkspace(source, workspaceRoot))
    return { follows: 'api', scope, api_fingerprint: await apiFingerprint(source, workspaceRoot, scope) };
  const isDependency = hasVersions(source.target) && !source.pinned;
  return { follows: isDependency ? 'version' : 'nothing', project: source.usedBy?.[0], scope };
}

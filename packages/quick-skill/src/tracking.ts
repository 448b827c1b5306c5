import type { PackageSource } from '@skf/package-source/package-source';
import { isAbsolute, relative } from 'node:path';
import { fingerprint, provenanceOf } from './api/provenance';
import type { Tracking } from './compile/compile';
import { extract, type Library } from './extract';

/** Whether the target names a package, rather than a project, a folder or a git URL. */
export const hasVersions = (target: string) => /^(npm|pypi|crates):/.test(target);

const isInWorkspace = ({ origin, root }: PackageSource, workspaceRoot: string) => {
  const path = relative(workspaceRoot, root);
  return (
    origin === 'project' ||
    (origin === 'folder' && !isAbsolute(path) && !/^\.\.|node_modules|site-packages/.test(path))
  );
};

/** The source, with each dependency from outside the workspace that it reaches passed through `outside`. */
function guarded(
  source: PackageSource,
  workspaceRoot: string,
  outside: (dependency: PackageSource) => PackageSource | undefined,
): PackageSource {
  return {
    ...source,
    async dependency(name) {
      const dependency = await source.dependency(name);
      if (!dependency) return undefined;
      return isInWorkspace(dependency, workspaceRoot)
        ? guarded(dependency, workspaceRoot, outside)
        : outside(dependency);
    },
  };
}

const fingerprintOf = ({ modules }: Library) => fingerprint(provenanceOf(modules));

/** Third-party dependencies are cut off, so that it depends on tracked source alone. */
export async function apiFingerprint(
  source: PackageSource,
  workspaceRoot: string,
  scope?: string[],
): Promise<string> {
  const alone = guarded(source, workspaceRoot, () => undefined);
  return fingerprintOf(await extract(alone, scope));
}

/** The library, and what `nx sync` will compare its skill with. */
export async function extractTracked(
  source: PackageSource,
  workspaceRoot: string,
  scope?: string[],
): Promise<{ library: Library; tracking: Tracking }> {
  if (!isInWorkspace(source, workspaceRoot)) {
    const follows = hasVersions(source.target) && !source.pinned ? 'version' : 'nothing';
    return {
      library: await extract(source, scope),
      tracking: { follows, project: source.usedBy?.[0], scope },
    };
  }
  let isAlone = true;
  const watched = guarded(source, workspaceRoot, (dependency) => {
    isAlone = false;
    return dependency;
  });
  const library = await extract(watched, scope);
  const api_fingerprint = isAlone
    ? fingerprintOf(library)
    : await apiFingerprint(source, workspaceRoot, scope);
  return { library, tracking: { follows: 'api', scope, api_fingerprint } };
}

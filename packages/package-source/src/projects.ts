import { readText } from '@skf/core/text-file';
import { basename, join } from 'node:path';
import { readJsonWithComments, readYaml } from './data-files';
import { ecosystems } from './ecosystems';
import { foldersBelow } from './folders';
import { textAt, textsAt, valueAt } from './loose-data';
import { packageJson } from './npm/manifest';

const sampleFolder = /(^|\/)(examples?|fixtures?|tests?|testdata|vendor|third[_-]party)(\/|$)/;

/**
 * Project roots by name, from the workspace root, found without Nx but by its rules: a project.json,
 * or a package.json among the workspaces. Python projects and crates count too.
 */
export async function findProjects(workspaceRoot: string): Promise<Record<string, string>> {
  const isIgnored = once(() => ignoredPaths(workspaceRoot));
  const isWorkspacePackage = once(() => workspacePackages(workspaceRoot));
  const projects = new Map<string, string>();
  const nameAt = async (path: string, files: string[]) => {
    const folder = join(workspaceRoot, path);
    const hasProjectFile = files.includes('project.json');
    const isPackage = files.includes('package.json') && (!path || (await isWorkspacePackage())(path));
    const manifest = hasProjectFile || isPackage ? packageJson(folder) : undefined;
    if (hasProjectFile || (path ? isPackage : valueAt(manifest, 'nx'))) {
      const settings = await readJsonWithComments(join(folder, 'project.json'));
      const named = textAt(settings, 'name') ?? textAt(manifest, 'nx', 'name') ?? textAt(manifest, 'name');
      return named ?? basename(folder);
    }
    if (sampleFolder.test(path)) return undefined;
    for (const rules of ecosystems().filter(({ ecosystem }) => ecosystem !== 'npm')) {
      const name = files.some((file) => rules.manifestFile.test(file)) && (await rules.packageName(folder));
      if (name) return name;
    }
    return undefined;
  };
  for (const { path, files, prune } of foldersBelow(workspaceRoot)) {
    const isAnotherWorld = path && (files.includes('nx.json') || (await isIgnored())(`${path}/`));
    if (isAnotherWorld) prune();
    else {
      const name = await nameAt(path, files);
      if (name && !projects.has(name)) projects.set(name, path || '.');
      // A project's sources are most of a workspace, and hold no further project.
      if (name && path) prune('src');
    }
  }
  return Object.fromEntries(projects);
}

function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}

async function ignoredPaths(root: string): Promise<(path: string) => boolean> {
  const patterns = ['.gitignore', '.nxignore'].flatMap((file) => readText(join(root, file)) ?? []);
  if (patterns.length === 0) return () => false;
  const ignored = (await import('ignore')).default({ allowRelativePaths: true }).add(patterns.join('\n'));
  return (path) => ignored.ignores(path);
}

async function workspacePackages(root: string): Promise<(path: string) => boolean> {
  const manifest = packageJson(root);
  const globs = [
    ...textsAt(manifest, 'workspaces'),
    ...textsAt(manifest, 'workspaces', 'packages'),
    ...textsAt(await readYaml(join(root, 'pnpm-workspace.yaml')), 'packages'),
    ...textsAt(await readJsonWithComments(join(root, 'lerna.json')), 'packages'),
  ].flatMap((glob) => glob.replace(/^(!?)\.\//, '$1').replace(/\/$/, '') || []);
  if (globs.length === 0) return () => false;
  const { default: picomatch } = await import('picomatch');
  const ignore = globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
  const isMatch = picomatch(
    globs.filter((glob) => !glob.startsWith('!')),
    { ignore },
  );
  return (path) => isMatch(path);
}

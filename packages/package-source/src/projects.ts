import { once } from '@skf/core/once';
import { readText } from '@skf/core/text-file';
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readJsonWithComments, readYaml } from './data-files';
import { ecosystems } from './ecosystems';
import { foldersBelow } from './folders';
import { textAt, textsAt, valueAt } from './loose-data';
import { packageJson } from './npm/manifest';
import { unlessUnreadable } from './parsed-file';

const sampleFolder = /(^|\/)(examples?|fixtures?|tests?|testdata|vendor|third[_-]party)(\/|$)/;
const workspaceMarks = [
  'nx.json',
  'package.json',
  'pnpm-workspace.yaml',
  'pyproject.toml',
  'Cargo.toml',
  '.git',
];

/**
 * Project roots by name, from the workspace root, found without Nx but by its rules: a project.json,
 * or a package.json among the workspaces. Python projects and crates count too.
 */
export async function findProjects(workspaceRoot: string): Promise<Record<string, string>> {
  // A home folder is not to be searched.
  if (!workspaceMarks.some((mark) => existsSync(join(workspaceRoot, mark)))) return {};
  const isIgnored = once(() => ignoredPaths(workspaceRoot));
  const isWorkspacePackage = once(() => workspacePackages(workspaceRoot));
  const projects = new Map<string, string>();
  for (const { path, files, prune } of foldersBelow(workspaceRoot)) {
    if (path && (files.includes('nx.json') || (await isIgnored())(`${path}/`))) {
      prune();
      continue;
    }
    const folder = join(workspaceRoot, path);
    const isPackage =
      files.includes('package.json') &&
      (path ? (await isWorkspacePackage())(path) : valueAt(packageJson(folder), 'nx'));
    const name =
      isPackage || files.includes('project.json')
        ? await nxName(folder)
        : !sampleFolder.test(path) && (await otherName(folder, files).catch(unlessUnreadable));
    if (name && !projects.has(name)) projects.set(name, path || '.');
    // A project's sources are most of a workspace, and hold no further project.
    if (name && path) prune('src');
    if (path && files.includes('__init__.py')) prune();
  }
  return Object.fromEntries(projects);
}

async function nxName(folder: string): Promise<string> {
  const named = textAt(await readJsonWithComments(join(folder, 'project.json')), 'name');
  return (
    named ??
    textAt(packageJson(folder), 'nx', 'name') ??
    textAt(packageJson(folder), 'name') ??
    basename(folder)
  );
}

async function otherName(folder: string, files: string[]): Promise<string | undefined> {
  for (const rules of ecosystems().filter(({ ecosystem }) => ecosystem !== 'npm')) {
    const name = files.some((file) => rules.manifestFile.test(file)) && (await rules.packageName(folder));
    if (name) return name;
  }
  return undefined;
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

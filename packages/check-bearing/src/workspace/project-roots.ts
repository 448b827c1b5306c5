// The Nx plugin runs this on every change to the project graph, so it loads no YAML parser.
import { parseJson } from '@skf/core/json-data';
import picomatch from 'picomatch';
import { posix } from 'node:path';

/** The root files that say which package.json files are projects. */
export const workspaceFiles = ['package.json', 'pnpm-workspace.yaml', 'lerna.json'];

export const isProjectFile = (path: string) => /(^|\/)(project|package)\.json$/.test(path);

/** Nx reports a broken file itself; here it merely says nothing. */
export function jsonIn<Shape>(text: string | undefined): Partial<Shape> {
  try {
    return (text && parseJson(text, '')) || {};
  } catch {
    return {};
  }
}

function pnpmPackages(text = ''): string[] {
  const list =
    /^['"]?packages['"]?\s*:(.*(?:\r?\n(?![\w'"]).*)*)/m.exec(text.replace(/(^|\s)#.*/g, '$1'))?.[1] ?? '';
  const items = list.matchAll(/'([^']*)'|"([^"]*)"|([^\s,[\]-](?:\{[^}]*\}|[^\s,\]])*)/g);
  return Array.from(items, ([, single, double, bare]) => single ?? double ?? bare ?? '');
}

/** The folders that Nx makes projects of: any with a project.json, and the package manager's workspaces. */
export function projectRoots(
  paths: readonly string[],
  read: (path: string) => string | undefined,
): Map<string, string> {
  const { workspaces = [], nx } = jsonIn<{ workspaces: string[] | { packages?: string[] }; nx: object }>(
    read('package.json'),
  );
  const lerna = read('lerna.json');
  const globs = [
    ...(Array.isArray(workspaces) ? workspaces : (workspaces.packages ?? [])),
    ...pnpmPackages(read('pnpm-workspace.yaml')),
    ...(lerna ? (jsonIn<{ packages: string[] }>(lerna).packages ?? ['packages/*']) : []),
  ];
  const manifests = (globs: string[]) => {
    const patterns = globs.map((glob) =>
      picomatch.makeRe(posix.join(glob.replace(/^!|\/package\.json$/g, ''), 'package.json')),
    );
    return (path: string) => patterns.some((pattern) => pattern.test(path));
  };
  const included = globs.filter((glob) => !glob.startsWith('!'));
  const isIncluded = manifests(globs.length > 0 && included.length === 0 ? ['**'] : included);
  const isExcluded = manifests(globs.filter((glob) => glob.startsWith('!')));

  const roots = new Map<string, string>();
  for (const path of paths) {
    const isProject =
      path.endsWith('project.json') ||
      (path === 'package.json' && nx) ||
      (isIncluded(path) && !isExcluded(path));
    if (isProject && isProjectFile(path))
      roots.set(path.includes('/') ? path.slice(0, path.lastIndexOf('/')) : '.', path);
  }
  return roots;
}

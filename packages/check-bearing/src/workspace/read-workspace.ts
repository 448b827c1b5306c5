import { posix } from 'node:path';
import { textsOf, type FileVersion } from '../git/files';
import type { Git } from '../git/git';
import { isProjectFile, jsonIn, projectRoots, workspaceFiles } from './project-roots';
import { workspaceOf, type Aliases, type Project, type Workspace } from './workspace';

interface ProjectJson {
  name: string;
  tags: string[];
}
interface PackageJson {
  name: string;
  private: boolean;
  keywords: string[];
  nx: Partial<ProjectJson>;
}

const tsconfigs = ['tsconfig.json', 'tsconfig.base.json'];

export const shapesWorkspace = (path: string) =>
  isProjectFile(path) || workspaceFiles.includes(path) || tsconfigs.includes(path);

/** The projects, tags and aliases that a tree's own files declare. Nx can tell them only for the working tree. */
export async function readWorkspace(git: Git, files: FileVersion[]): Promise<Workspace> {
  const wanted = files.filter(({ path }) => shapesWorkspace(path) && !path.includes('node_modules/'));
  const texts = new Map((await textsOf(git, wanted)).map((text, index) => [wanted[index]?.path ?? '', text]));

  const roots = [...projectRoots([...texts.keys()], (path) => texts.get(path)).keys()].sort();
  const projects = roots.map((root): Project => {
    const project = jsonIn<ProjectJson>(texts.get(posix.join(root, 'project.json')));
    const manifestText = texts.get(posix.join(root, 'package.json'));
    const manifest = jsonIn<PackageJson>(manifestText);
    const npmTags = [manifest.private ? 'private' : 'public', manifest.keywords ?? []]
      .flat()
      .map((tag) => `npm:${tag}`);
    return {
      root,
      name: String(project.name ?? manifest.nx?.name ?? manifest.name ?? posix.basename(root)),
      tags: [project.tags ?? [], manifest.nx?.tags ?? [], manifestText ? npmTags : []].flat().map(String),
      packageName: manifest.name,
    };
  });
  return workspaceOf(projects, new Map(tsconfigs.flatMap((name) => [...aliasesIn(texts.get(name))])));
}

function aliasesIn(tsconfig: string | undefined): Aliases {
  type Options = { baseUrl?: string; paths?: Record<string, string[]> };
  const { baseUrl, paths } = jsonIn<{ compilerOptions: Options }>(tsconfig).compilerOptions ?? {};
  return new Map(
    Object.entries(paths ?? {}).map(([name, targets]) => [
      name,
      posix.join(String(baseUrl ?? '.'), String([targets].flat()[0])),
    ]),
  );
}

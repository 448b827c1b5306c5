import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder, type Files } from './folders';
import { gitRepository, type GitRepository } from './git-repository';
import { installFolder, nxVersions, type NxMajor } from './packed-plugin';
import { run, type Env, type Ran } from './programs';

export interface NxWorkspace extends GitRepository {
  nxBin: string;
  nx(args: string[], env?: Env): Promise<Ran>;
  skf(args: string[], env?: Env): Promise<Ran>;
}

/** Gives a folder a node_modules of its own, linked to the packed plugin's installation. */
export function linkPackedPlugin(root: string, nx: NxMajor = 24): void {
  const installed = join(installFolder(nx), 'node_modules');
  mkdirSync(join(root, 'node_modules'), { recursive: true });
  for (const name of readdirSync(installed)) {
    const link = join(root, 'node_modules', name);
    if (name !== '.package-lock.json' && !existsSync(link)) symlinkSync(join(installed, name), link);
  }
}

/** A committed Nx workspace with the packed plugin. Call `installPackedPlugin` once before. */
export function nxWorkspace(files: Files = {}, nx: NxMajor = 24): NxWorkspace {
  const repository = gitRepository(tempFolder());
  const { root } = repository;
  linkPackedPlugin(root, nx);
  repository.commit({
    'package.json': {
      name: 'scratch',
      private: true,
      workspaces: ['packages/*'],
      devDependencies: { nx: nxVersions[nx], skf: '*' },
    },
    'nx.json': { analytics: false, defaultBase: 'main' },
    '.gitignore': 'node_modules\n.nx\ntmp\n',
    ...files,
  });
  const bin = (name: string) => join(root, 'node_modules/.bin', name);
  return {
    ...repository,
    nxBin: bin('nx'),
    nx: (args, env) => run(bin('nx'), args, { cwd: root, env }),
    skf: (args, env) => run(bin('skf'), args, { cwd: root, env }),
  };
}

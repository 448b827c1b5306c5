import { tempFolder } from '@skf/testing/folders';
import { mustRun } from '@skf/testing/programs';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pythonEnvironment } from '../conda-packages';
import { holdsName, type Case } from './score';

const pinned =
  'requests click httpx pydantic flask rich attrs jinja2 pyyaml packaging urllib3 werkzeug'.split(' ');

interface Imported {
  names: Record<string, string[]>;
  /** Reasons, by module or by `module name`. */
  apart: Record<string, string>;
  /** The other names of the same object, by `module name`. */
  aliases: Record<string, string[]>;
  root: string;
}

export async function corpus(packages: string[]): Promise<Case[]> {
  const prefix = await pythonEnvironment(packages.every((name) => pinned.includes(name)) ? pinned : packages);
  return (packages.length > 0 ? packages : pinned).map((name) => {
    const cwd = tempFolder();
    let imported: Imported;
    return {
      name,
      cwd,
      args: [`pypi:${name}`, '--offline'],
      env: { CONDA_PREFIX: prefix, VIRTUAL_ENV: undefined, SKF_CACHE_DIR: join(cwd, 'cache') },
      async truth() {
        await mustRun(
          join(prefix, 'bin/python'),
          ['-I', join(__dirname, 'import-names.py'), name, 'names.json'],
          { cwd },
        );
        imported = JSON.parse(readFileSync(join(cwd, 'names.json'), 'utf8')) as Imported;
        return new Map(Object.entries(imported.names).map(([module, names]) => [module, new Set(names)]));
      },
      apart: (module, exported, entry) =>
        imported.apart[module] ??
        imported.apart[`${module} ${exported}`] ??
        (entry?.condition && 'under a condition, and absent here'),
      sourceRoot: () => imported.root,
      // `import x as y` cites x, which only an imported module can confirm. A module cites the start of its file.
      declares: ({ module, export_name, export_type, source_line }, line) =>
        (export_type === 'namespace' && source_line === 1) ||
        (module in imported.apart && /^\s*(def|class) |^\w+ = /.test(line)) ||
        [export_name, ...(imported.aliases[`${module} ${export_name}`] ?? [])].some((one) =>
          holdsName(line, one),
        ),
    };
  });
}

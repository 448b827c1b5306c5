import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { installedPackages } from '../npm-packages';
import { checkerNames } from './checker-names';
import { pinned } from './npm-corpus';
import { holdsName, type Case } from './score';

const nameOf = (spec: string) => spec.replace(/(?<=.)@.*/, '');

/** What marks the line of a default export that has no name. */
const nameless = /\b(default|exports|return)\b|\* as |export =/;

/** An `@types` package in the list is installed for the package that it describes, and not judged itself. */
export async function corpus(packages: string[]): Promise<Case[]> {
  const pins = new Map(pinned.map((spec) => [nameOf(spec), spec]));
  const isPinned = packages.every((name) => pins.has(name));
  const folder = isPinned
    ? 'oracle-npm'
    : `oracle-npm-${createHash('sha256').update(packages.join()).digest('hex').slice(0, 8)}`;
  const cwd = await installedPackages(folder, isPinned ? pinned : packages);
  const names = (packages.length > 0 ? packages : pinned)
    .map(nameOf)
    .filter((name) => !name.startsWith('@types/'));
  return names.map((name) => caseOf(name, cwd));
}

const loaded = new Map<string, string[]>();

/** The checker misses some of what untyped CommonJS exports, so Node has the last word on those names. */
function runTimeNames(module: string, cwd: string): string[] {
  const script =
    "const value = require(process.argv[1]); for (const name in value) console.log(name); console.log('default')";
  if (!loaded.has(module))
    loaded.set(
      module,
      spawnSync(process.execPath, ['-e', script, module], {
        cwd,
        encoding: 'utf8',
        timeout: 30_000,
      }).stdout.split('\n'),
    );
  return loaded.get(module) ?? [];
}

function caseOf(name: string, cwd: string): Case {
  let modules: ReturnType<typeof checkerNames> | undefined;
  return {
    name,
    cwd,
    args: [name, '--offline'],
    // With empty caches, skf sees only the `@types` packages that the checker sees.
    env: { SKF_CACHE_DIR: join(cwd, 'no-cache'), npm_config_cache: join(cwd, 'no-cache') },
    async truth() {
      modules = checkerNames(name, cwd);
      return new Map([...modules].map(([module, names]) => [module, new Set(names.keys())]));
    },
    // A re-export may rename, so the name that the checker finds at the declaration counts too.
    declares({ module, export_name, signature }, line) {
      const declared = modules?.get(module)?.get(export_name) ?? [];
      // A bare name is a re-export that skf could not follow, and the checker could.
      const isUnfollowed = declared.length > 0 && /^[\w$]+( = import\(.*)?$/.test(signature);
      if (isUnfollowed) return false;
      if (export_name === 'default')
        return (
          nameless.test(line) ||
          [...declared, /[\w$]+(?=[(<:]| =| extends|$)/.exec(signature)?.[0] ?? 'default'].some((known) =>
            holdsName(line, known),
          )
        );
      return [export_name, ...declared].some((known) => holdsName(line, known));
    },
    existsAtRunTime: (entry) =>
      /\.c?js$/.test(entry.source_file) && runTimeNames(entry.module, cwd).includes(entry.export_name),
    sourceRoot({ source_package = name }) {
      const usual = [join(cwd, 'node_modules', name), cwd].map((folder) =>
        join(folder, 'node_modules', source_package),
      );
      const anywhere = () =>
        globSync(`**/node_modules/${source_package}/package.json`, { cwd, absolute: true }).map(dirname);
      return usual.find(existsSync) ?? anywhere()[0] ?? cwd;
    },
  };
}

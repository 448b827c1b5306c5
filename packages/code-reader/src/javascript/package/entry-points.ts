// What a user can import from a package, and the best file to read for each.
import { posix } from 'node:path';
import { codeExtension, fieldsOf, isDeclarationFile, isTyped, type PackageFiles } from './package-files';

/** Each subpath (`.`, `./mini`, `./locale/*`) with the paths that it may lead to, best first. */
export type SubpathMap = Map<string, string[]>;

const usualConditions = ['types', 'import', 'node', 'default'];
const otherUsualConditions = ['types', 'require', 'node', 'default'];

/** Paths under the given conditions, or under any. A null ends the search, as it does in Node. */
function targetsOf(value: unknown, conditions?: string[]): (string | null)[] {
  if (typeof value === 'string' || value === null) return [value];
  return Object.entries(fieldsOf(value))
    .filter(([key]) => Array.isArray(value) || (conditions?.includes(key) ?? !key.startsWith('types@')))
    .flatMap(([, inner]) => targetsOf(inner, conditions));
}

function rankedTargets(value: unknown): string[] {
  const untilBlocked = (targets: (string | null)[]) =>
    targets.includes(null) ? targets.slice(0, targets.indexOf(null)) : targets;
  const ranked = [
    ...untilBlocked(targetsOf(value, usualConditions)),
    ...untilBlocked(targetsOf(value, otherUsualConditions)),
    ...targetsOf(value),
  ];
  return [...new Set(ranked.filter((target) => target !== null))];
}

/** The `typesVersions` paths for a current compiler: those of the first range with no upper bound. */
function typesVersionsOf({ manifest }: PackageFiles): SubpathMap {
  const [, paths] =
    Object.entries(fieldsOf(manifest['typesVersions'])).find(([range]) =>
      /^(\*|>[^<]*)$/.test(range.trim()),
    ) ?? [];
  return new Map(
    Object.entries(fieldsOf(paths)).map(([key, value]) => [posix.normalize(key), rankedTargets(value)]),
  );
}

/** The targets of the exact key, else of the most specific pattern, with `*` filled in. */
function lookUp(map: SubpathMap, subpath: string): string[] | undefined {
  const exact = map.get(subpath);
  if (exact) return exact;
  const [best] = [...map.keys()]
    .filter((key) => wildcardPart(key, subpath) !== undefined)
    .sort((a, b) => b.indexOf('*') - a.indexOf('*') || b.length - a.length);
  const filling = best && wildcardPart(best, subpath);
  return filling ? map.get(best)?.map((target) => target.split('*').join(filling)) : undefined;
}

/** What the `*` of a pattern stands for in the text. */
export function wildcardPart(pattern: string, text: string): string | undefined {
  const [before = '', ...after] = pattern.split('*');
  const length = (text.length - pattern.length + after.length) / after.length;
  const part = text.slice(before.length, before.length + length);
  return after.length > 0 && part && [before, ...after].join(part) === text ? part : undefined;
}

/** Where the source of a build output usually is: `dist/esm/a.js` comes from `src/a` or `src/esm/a`. */
export function sourcesOf(target: string): string[] {
  const segments = posix.normalize(target).replace(codeExtension, '').split('/');
  const built = segments.findIndex(
    (name) => !/^(\.\.|dist.*|build|lib|out.*|[cm]js|esm?\d*|types|src)$/.test(name),
  );
  const rests = segments.slice(0, built + 1).map((_, index) => segments.slice(index).join('/'));
  return ['src/', 'source/', 'lib/', ''].flatMap((folder) => rests.map((rest) => `./${folder}${rest}`));
}

export class EntryPoints {
  /** From `exports`, or else from `typesVersions`. */
  readonly subpaths: SubpathMap;
  readonly hasExports: boolean;
  private readonly typesVersions: SubpathMap;

  constructor(private readonly files: PackageFiles) {
    const { exports } = files.manifest;
    this.hasExports = exports !== undefined && exports !== null;
    this.typesVersions = typesVersionsOf(files);
    const keyed = Object.entries(fieldsOf(exports)).filter(([key]) => key.startsWith('.'));
    const redirects = (key: string) =>
      key === '*' || key === '.' || codeExtension.test(key) || /^(dist|lib|build)\//.test(key);
    this.subpaths = new Map(
      this.hasExports
        ? (keyed.length > 0 ? keyed : [['.', exports] as const]).map(([key, value]) => [
            key,
            rankedTargets(value),
          ])
        : [
            ['.', []],
            ...[...this.typesVersions]
              .filter(([key]) => !redirects(key))
              .map(([key, targets]): [string, string[]] => [`./${key}`, targets]),
          ],
    );
  }

  /** The paths that the manifest gives for a subpath; none where it is not exported. */
  targets(subpath: string): string[] {
    const { types, typings, main, module, source } = this.files.manifest;
    const legacy =
      subpath === '.'
        ? [types, typings, main, module, source].filter((path) => typeof path === 'string')
        : [];
    const versioned = (path: string) => lookUp(this.typesVersions, posix.normalize(path)) ?? [];
    if (!this.hasExports) {
      const paths = subpath === '.' ? [...legacy, 'index.d.ts', 'index'] : [subpath];
      return [...versioned(subpath), ...paths.flatMap((path) => [...versioned(path), path])];
    }
    const exported = lookUp(this.subpaths, subpath) ?? [];
    // Types that only the older fields name are still this entry's types.
    return exported.length > 0 ? [...exported, ...[...legacy, ...versioned(subpath)].filter(isTyped)] : [];
  }

  /** Types before JavaScript and, in a working copy, source before build output. */
  fileOf(subpath: string): string | undefined {
    const { files } = this;
    const targets = this.targets(subpath).filter((target) => !isAsset(target));
    const isSource = (path: string) => isTyped(path) && !isDeclarationFile(path);
    const find = (paths: string[], wanted: (path: string) => boolean) => {
      for (const path of paths) {
        const exact = isTyped(path) ? files.file(path) : undefined;
        const found = exact ?? files.resolve(`./${path}`);
        if (found && wanted(found)) return found;
      }
      return undefined;
    };
    const sources = () => [
      ...(targets.length > 0 ? projectEntries(files, subpath) : []),
      ...targets.flatMap(sourcesOf),
    ];
    return (
      (files.prefersSource ? (find(targets, isSource) ?? find(sources(), isSource)) : undefined) ??
      find(targets, isTyped) ??
      find(targets, () => true) ??
      find(sources(), (path) => subpath === '.' || isSource(path))
    );
  }
}

export const isAsset = (path: string) =>
  /\.(json5?|s?css|less|md|html|svg|png|wasm|node|map|txt|ya?ml|woff2?)$/.test(path);

/** The entry of an Nx library as its tsconfig alias, its build target or ng-packagr names it. */
function projectEntries(files: PackageFiles, subpath: string): string[] {
  const aliased = files.aliasedEntry(subpath);
  if (subpath !== '.') return aliased ? [aliased] : [];
  const project = files.json('project.json');
  const { main } = fieldsOf(fieldsOf(fieldsOf(project['targets'])['build'])['options']);
  const { entryFile } = fieldsOf(files.json('ng-package.json')['lib']);
  // A target's paths start at the workspace root, so the project's own folder is some prefix of them.
  const tails =
    typeof main === 'string' ? main.split('/').map((_, index, all) => all.slice(index).join('/')) : [];
  return [aliased, entryFile, ...tails].filter((path) => typeof path === 'string');
}

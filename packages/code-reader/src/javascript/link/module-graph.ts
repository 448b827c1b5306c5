// Loads files and packages as names lead to them, each once.
import { errorMessage, SkfError } from '@skf/core/errors';
import { isBuiltin } from 'node:module';
import { dirname, posix } from 'node:path';
import type { Node } from 'oxc-parser';
import type { Gap, PackageFolder } from '../../api';
import { sortedGaps } from '../../source-file';
import { bindAssignedMembers, bindScript } from '../bind/bind-script';
import { bindStatements, isModuleSyntax } from '../bind/bind-module';
import { emptyContents, innerScope, type Entity, type Scope } from '../bind/entity';
import { EntryPoints } from '../package/entry-points';
import { isTyped, PackageFiles } from '../package/package-files';
import { parsedFile, type SourceFile } from '../package/source-file';
import { stringOf } from '../bind/syntax';

export interface Module extends Entity {
  scope: Scope;
}

export class Package {
  readonly files: PackageFiles;
  readonly entries: EntryPoints;
  /** From `declare module 'name'` in files that are not modules themselves. */
  readonly ambientModules = new Map<string, Module>();
  readonly globals = emptyContents();
  readonly dependencies = new Map<string, Package | undefined>();

  constructor(folder: PackageFolder) {
    this.files = new PackageFiles(folder);
    this.entries = new EntryPoints(this.files);
  }
}

/**
 * Which other packages a look-up may enter. Each may be a download, so only a re-export enters any; a base
 * or a return type enters those that come with this package; and a mere mention enters none.
 */
export type Reach = 'any' | 'bundled' | 'none';

/** Thrown by a look-up that needs a package. `ModuleGraph.settle` fetches it and tries again. */
class PackageNeeded {
  constructor(
    readonly by: Package,
    readonly name: string,
  ) {}
}

/** A `declare module './x'` block. */
export interface Augmentation {
  scope: Scope;
  specifier: string;
  statements: Node[];
}

export const typesPackageOf = (name: string) => `@types/${name.replace(/^@(.+)\//, '$1__')}`;

/** A peer is the user's own to know. Source, unlike a published package, may lean on the workspace's manifest. */
const comesWith = ({ files, isAmbient }: SourceFile, name: string) =>
  !files.lists('peerDependencies', name) &&
  (!isAmbient || files.lists('dependencies', name) || files.lists('dependencies', typesPackageOf(name)));

export class ModuleGraph {
  readonly main: Package;
  /** Those that are waiting to be merged into their module. */
  readonly augmentations: Augmentation[] = [];

  private readonly packages = new Map<string, Package>();
  private readonly modules = new Map<string, Module | undefined>();
  private readonly resolved = new Map<string, string | undefined>();

  constructor(folder: PackageFolder) {
    this.main = this.open(folder);
  }

  /** Runs a look-up, which stays synchronous and so gives the same result whatever the network does. */
  async settle<T>(lookUp: () => T): Promise<T> {
    for (;;) {
      try {
        return lookUp();
      } catch (thrown) {
        if (thrown instanceof RangeError)
          throw new SkfError(
            `The code of ${this.main.files.folder.name} nests too deeply to read.`,
            'Make a skill from a folder that leaves out its generated code.',
          );
        if (!(thrown instanceof PackageNeeded)) throw thrown;
        const { by, name } = thrown;
        const folder = await by.files.folder.dependency(name).catch((error: unknown) => {
          by.files.addGap(
            'package.json',
            `${name} could not be fetched: ${errorMessage(error).split('\n')[0]}`,
          );
        });
        by.dependencies.set(name, folder ? this.open(folder) : undefined);
      }
    }
  }

  dependency(by: Package, name: string): Package | undefined {
    if (!by.dependencies.has(name)) throw new PackageNeeded(by, name);
    return by.dependencies.get(name);
  }

  packageOf = ({ files }: SourceFile) => this.packages.get(files.root) as Package;

  /** A gap in another package has that package's name before its file. */
  gaps(): Gap[] {
    return sortedGaps(
      [...this.packages.values()].flatMap(({ files }) =>
        files === this.main.files
          ? files.gaps
          : files.gaps.map((gap) => ({ ...gap, file: `${files.folder.name}/${gap.file}` })),
      ),
    );
  }

  /** The module that an import in this file leads to. */
  imported(specifier: string, file: SourceFile, reach: Reach): Module | undefined {
    const own = this.packageOf(file);
    const ambient = own.ambientModules.get(specifier);
    if (ambient || isBuiltin(specifier)) return ambient;
    const path = this.ownFile(specifier, file);
    if (path) return this.load(own, path);
    const [, name, rest = ''] = /^((?:@[\w.-]+\/)?\w[\w.-]*)(\/.*)?$/.exec(specifier) ?? [];
    if (!name) return undefined;
    const isOwnName = [name, typesPackageOf(name)].includes(own.files.folder.name);
    const itself = isOwnName ? this.entry(own, `.${rest}`, specifier) : undefined;
    const mayEnter = reach === 'any' || (reach === 'bundled' && comesWith(file, name));
    return itself ?? (mayEnter ? this.inDependency(own, name, rest) : undefined);
  }

  /** A module of Node.js, for `export * from 'fs'` in a package that depends on Node's types. */
  builtIn(specifier: string, file: SourceFile): Module | undefined {
    const hasTypes = isBuiltin(specifier) && file.files.lists('dependencies', '@types/node');
    const types = hasTypes ? this.dependency(this.packageOf(file), '@types/node') : undefined;
    if (types) this.entry(types, '.', specifier);
    return types?.ambientModules.get(specifier);
  }

  /** Types are preferred, from the package itself or from its `@types`. */
  private inDependency(by: Package, name: string, rest: string): Module | undefined {
    const [subpath, specifier, typesName] = [`.${rest}`, name + rest, typesPackageOf(name)];
    let untyped: Package | undefined;
    for (const candidate of by.files.lists('dependencies', typesName)
      ? [typesName, name]
      : [name, typesName]) {
      const other = this.dependency(by, candidate);
      const path = other && this.entryFile(other, subpath);
      if (other && path && isTyped(path)) return this.entry(other, subpath, specifier);
      if (path) untyped = other;
    }
    if (untyped) return this.entry(untyped, subpath, specifier);
    // In a workspace, a whole path such as `@org/shared/ui` may be the alias of one library.
    const aliased = rest && by.files.prefersSource ? this.dependency(by, specifier) : undefined;
    return aliased && this.entry(aliased, '.', specifier);
  }

  private entryFile = (from: Package, subpath: string) =>
    this.remembered(`${from.files.root}\n\n${subpath}`, () => from.entries.fileOf(subpath));

  /** The module behind a package's subpath, which its file may declare by name. */
  entry(from: Package, subpath: string, specifier: string): Module | undefined {
    const path = this.entryFile(from, subpath);
    const module = path ? this.load(from, path) : undefined;
    return from.ambientModules.get(specifier) ?? module;
  }

  private ownFile(specifier: string, { files, path, isAmbient }: SourceFile): string | undefined {
    const folder = dirname(path);
    return this.remembered(`${folder}\n${specifier}`, () => {
      const direct = /^[.#]/.test(specifier) ? files.resolve(specifier, folder) : undefined;
      return (
        direct ?? (specifier.startsWith('.') || isAmbient ? undefined : files.resolveAlias(specifier, path))
      );
    });
  }

  private remembered(key: string, find: () => string | undefined): string | undefined {
    if (!this.resolved.has(key)) this.resolved.set(key, find());
    return this.resolved.get(key);
  }

  private open(folder: PackageFolder): Package {
    const opened = new Package(folder);
    if (!this.packages.has(opened.files.root)) this.packages.set(opened.files.root, opened);
    return this.packages.get(opened.files.root) as Package;
  }

  private load(from: Package, path: string): Module | undefined {
    if (this.modules.has(path)) return this.modules.get(path);
    this.modules.set(path, undefined);
    const file = parsedFile(from.files, path);
    if (!file) return undefined;
    const isGlobal = file.isAmbient && !file.statements.some(isModuleSyntax);
    const scope: Scope = { file, locals: new Map(), contents: isGlobal ? from.globals : emptyContents() };
    const module = { name: file.name, parts: [], contents: scope.contents, scope };
    this.modules.set(path, module);
    if (file.isTyped) bindStatements(scope, file.statements, file.isAmbient);
    else bindScript(scope);
    if (file.isTyped && !file.isAmbient) bindAssignedMembers(scope);
    if (file.isTyped) this.loadAdditions(from, scope, isGlobal);
    return module;
  }

  /** Follows what adds declarations without naming them: module blocks, references and bare imports. */
  private loadAdditions(from: Package, scope: Scope, isGlobal: boolean): void {
    const { file } = scope;
    for (const node of file.statements) {
      if (node.type === 'ImportDeclaration' && node.specifiers.length === 0)
        this.imported(node.source.value, file, 'none');
      if (node.type !== 'TSModuleDeclaration') continue;
      const [specifier, statements] = [stringOf(node.id), node.body?.body ?? []];
      if (node.kind === 'global') bindStatements(innerScope(scope, from.globals), statements, true);
      else if (specifier !== undefined && !isGlobal)
        this.augmentations.push({ scope, specifier, statements });
      else if (specifier !== undefined) {
        const contents = from.ambientModules.get(specifier)?.contents ?? emptyContents();
        const inner = innerScope(scope, contents);
        from.ambientModules.set(specifier, { name: specifier, parts: [], contents, scope: inner });
        bindStatements(inner, statements, true);
      }
    }
    for (const referenced of file.referencedPaths()) {
      const path = from.files.file(posix.join(posix.dirname(file.name), referenced));
      if (path) this.load(from, path);
    }
  }
}

import { realpathSync, statSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { ResolverFactory, type NapiResolveOptions } from 'oxc-resolver';
import type { Gap, PackageFolder } from '../../api';
import { sourceReader } from '../../source-file';

export const isDeclarationFile = (path: string) => /\.d\.([cm]?|[^./\\]+\.)ts$/.test(path);
export const isTyped = (path: string) => /\.([cm]?ts|tsx)$/.test(path);
export const codeExtension = /(\.d)?\.([cm]?[jt]s|[jt]sx)$/;

/** A package.json as found: any field may hold anything. */
export type Manifest = Record<string, unknown>;

export const fieldsOf = (value: unknown) =>
  (typeof value === 'object' && value !== null ? value : {}) as Record<string, unknown>;

/** The extensions that an import's own extension may stand for, best first. */
function extensionOptions(typed: string[]): NapiResolveOptions {
  const plain = [...typed, '.js', '.jsx'];
  const flavoured = (letter: string) => [
    ...typed
      .filter((extension) => extension !== '.tsx')
      .map((extension) => extension.replace('ts', `${letter}ts`)),
    `.${letter}js`,
  ];
  return {
    extensions: [...plain, '.d.mts', '.d.cts', '.mts', '.cts', '.mjs', '.cjs'],
    extensionAlias: {
      '.js': plain,
      '.jsx': plain,
      '.ts': plain,
      '.tsx': plain,
      '.mjs': flavoured('m'),
      '.mts': flavoured('m'),
      '.cjs': flavoured('c'),
      '.cts': flavoured('c'),
    },
  };
}

/** The code files of one package. No path or link leads out of its folder. */
export class PackageFiles {
  readonly root: string;
  readonly manifest: Manifest;
  readonly gaps: Gap[] = [];
  readonly read: (name: string) => string | undefined;
  /** A working copy, whose build output may be missing or stale. */
  readonly prefersSource: boolean;
  private readonly resolver: ResolverFactory;
  private aliasResolver?: ResolverFactory;
  private readonly options: NapiResolveOptions;

  constructor(readonly folder: PackageFolder) {
    this.root = realpathSync.native(folder.root);
    this.read = sourceReader(this.root, this.gaps);
    this.manifest = this.json('package.json');
    this.prefersSource =
      ['project', 'folder', 'git'].includes(folder.origin ?? '') &&
      !this.root.split(sep).includes('node_modules');
    this.options = {
      ...extensionOptions(this.prefersSource ? ['.ts', '.tsx', '.d.ts'] : ['.d.ts', '.ts', '.tsx']),
      conditionNames: ['types', 'import', 'require', 'node'],
      mainFields: ['types', 'typings', 'main'],
      modules: [],
      nodePath: false,
    };
    this.resolver = new ResolverFactory(this.options);
  }

  nameOf = (path: string) => path.slice(this.root.length + 1).replaceAll(sep, '/');

  lists = (field: 'dependencies' | 'peerDependencies', name: string) =>
    Object.hasOwn(fieldsOf(this.manifest[field]), name);

  addGap(file: string, reason: string): void {
    this.gaps.push({ file, reason });
  }

  /** The real path of a file that is inside the package. */
  file(name: string): string | undefined {
    const path = join(this.root, name);
    try {
      return statSync(path, { throwIfNoEntry: false })?.isFile()
        ? this.inside(realpathSync.native(path))
        : undefined;
    } catch {
      return undefined;
    }
  }

  /** The fields of a JSON file; none where it is missing or broken. */
  json(name: string): Manifest {
    try {
      return fieldsOf(this.file(name) && JSON.parse(this.read(name) ?? '{}'));
    } catch {
      this.addGap(name, 'It is not valid JSON.');
      return {};
    }
  }

  /** The file for a relative path or `#import`, with types preferred to JavaScript. */
  resolve(specifier: string, folder = this.root): string | undefined {
    return this.code(this.resolver.sync(folder, specifier).path);
  }

  /** The file that a tsconfig `paths` alias or `baseUrl` gives, where that is in this package. */
  resolveAlias(specifier: string, importer: string): string | undefined {
    if (!this.aliasResolver) {
      const names = ['tsconfig.lib.json', 'tsconfig.json', 'jsconfig.json'];
      const configFile = names.map((name) => this.file(name)).find(Boolean);
      this.aliasResolver = this.resolver.cloneWithOptions({
        ...this.options,
        tsconfig: configFile ? { configFile } : 'auto',
      });
    }
    return (
      this.code(this.aliasResolver.resolveFileSync(importer, specifier).path) ??
      this.code(this.aliasResolver.sync(dirname(importer), specifier).path)
    );
  }

  /** The file that tsconfig gives for the package's own name and a subpath. */
  aliasedEntry(subpath: string): string | undefined {
    const path = this.resolveAlias(this.folder.name + subpath.slice(1), join(this.root, 'index.ts'));
    return path && this.nameOf(path);
  }

  private code = (path?: string) => (path && codeExtension.test(path) ? this.inside(path) : undefined);

  private inside = (path: string) => (path.startsWith(this.root + sep) ? path : undefined);
}

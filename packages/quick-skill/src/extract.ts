import type { Api, ApiModule } from '@skf/code-reader/api';
import { SkfError } from '@skf/core/errors';
import type { Ecosystem, PackageSource } from '@skf/package-source/package-source';
import type { Dialect } from './dialects/dialect';
import { javascript } from './dialects/javascript';
import { python } from './dialects/python';
import { rust } from './dialects/rust';

const dialects: Record<Ecosystem, Dialect> = { npm: javascript, pypi: python, crates: rust };

/** A source with its API read. A language that skf does not read has no dialect and no modules. */
export interface Library extends Omit<Api, 'language'> {
  source: PackageSource;
  language: Api['language'] | 'unknown';
  dialect?: Dialect;
}

export async function extract(source: PackageSource, scope: string[] = []): Promise<Library> {
  const dialect = source.ecosystem && dialects[source.ecosystem];
  if (!dialect) return { source, language: 'unknown', modules: [], gaps: [] };
  const api = await dialect.readApi(source);
  const modules = api.modules.filter(({ exports }) => exports.length > 0);
  return {
    ...api,
    source,
    dialect,
    modules: scope.length > 0 ? withinScope(modules, scope, source) : modules,
  };
}

/** Keeps the entry points that the scope names, and the exports declared in its folders. */
function withinScope(modules: ApiModule[], scope: string[], source: PackageSource): ApiModule[] {
  const places = scope.map((place) => place.replaceAll('\\', '/').replace(/^\.?\/|\/$/g, ''));
  const inFolder = (file: string) => places.some((place) => `/${file}/`.includes(`/${place}/`));
  const kept = modules
    .map((module) =>
      places.includes(module.name)
        ? module
        : { ...module, exports: module.exports.filter(({ declaration }) => inFolder(declaration.file)) },
    )
    .filter(({ exports }) => exports.length > 0);
  if (kept.length > 0) return kept;
  // In a repository or folder of several packages, the scope may have served to choose the package.
  if (source.origin === 'git' || source.root.replaceAll('\\', '/').includes(`/${places[0]}`)) return modules;
  throw new SkfError(
    `Nothing that ${source.name} exports lies in ${scope.join(', ')}.`,
    `Give --scope a folder of the package or an entry point, such as ${modules
      .slice(0, 5)
      .map(({ name }) => name)
      .join(', ')}.`,
  );
}

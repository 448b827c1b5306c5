import type { Import, SourceFile } from './source-file';

interface Reader {
  readFile(text: string, path: string): SourceFile | Promise<SourceFile>;
}

const manifests = /(^|\/)(package\.json|Cargo\.toml|pyproject\.toml|requirements[\w.-]*\.txt)$/;
export const isManifest = (path: string) => manifests.test(path);

const readers: [RegExp, () => Promise<Reader>][] = [
  [/\.([cm]?[jt]s|[jt]sx|vue|svelte|astro)$/, () => import('./js-file')],
  [/\.pyi?$/, () => import('./python-file')],
  [/\.rs$/, () => import('./rust-file')],
  [manifests, () => import('./manifest')],
];

/** Whether the path is JS, TS, Python or Rust source, or a manifest that lists dependencies. */
export const canRead = (path: string) => readers.some(([pattern]) => pattern.test(path));

/** Undefined where `canRead` is false. Text that does not parse never throws. */
export async function readSource(path: string, text: string): Promise<SourceFile | undefined> {
  const reader = await readers.find(([pattern]) => pattern.test(path))?.[1]();
  return reader?.readFile(text, path);
}

/** A manifest's dependency is an import with no uses. */
export const importsOf = async (path: string, text: string): Promise<Import[]> =>
  (await readSource(path, text))?.imports() ?? [];

import { readSource } from '@skf/code-reader/matching/read-source';
import { megabyte, readText } from '@skf/core/text-file';
import { statSync } from 'node:fs';
import { glob } from 'tinyglobby';

/** A larger file is a bundle, not source. */
const largestSource = 4 * megabyte;

export const sourceText = (path: string) =>
  (statSync(path, { throwIfNoEntry: false })?.size ?? 0) <= largestSource ? readText(path) : undefined;

/** The package that a module is in: `zod` for `zod/mini`, `serde` for `serde::de`. */
export const packageOf = (module: string) => /^(@[^/]+\/)?[^/:]+/.exec(module)?.[0] ?? module;

/** The npm packages that the scripts in a folder import. */
export async function importedPackages(folder: string): Promise<Set<string>> {
  const files = await glob('**/*.{js,jsx,cjs,mjs,ts,tsx,cts,mts,vue,svelte,astro}', {
    cwd: folder,
    absolute: true,
    ignore: ['**/node_modules', '**/dist'],
    followSymbolicLinks: false,
  });
  const packages = new Set<string>();
  for (const file of files) {
    const source = await readSource(file, sourceText(file) ?? '');
    for (const { module } of source?.modules() ?? []) packages.add(packageOf(module));
  }
  return packages;
}

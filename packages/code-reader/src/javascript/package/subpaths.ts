import { posix } from 'node:path';
import { isAsset, sourcesOf, wildcardPart, type EntryPoints } from './entry-points';
import { codeExtension, isDeclarationFile, isTyped, type PackageFiles } from './package-files';

/** Files that a wildcard may reach but that nobody imports. */
const notApi = /(^|\/)(__\w+__|node_modules)\/|\.(spec|test|stories)\.\w+$/;

/** `"./*": "./*"` and `"./dist/*": "./dist/*"` only switch encapsulation off. They make no file an entry point. */
const opensFiles = (key: string, targets: string[]) =>
  /^\.\/((dist|lib|src|build|es|esm|cjs)\/)?\*$/.test(key) && targets.includes(key);

/** Every subpath that a user can import, with wildcards expanded; the main one first. */
export async function subpathsOf(files: PackageFiles, entries: EntryPoints): Promise<string[]> {
  const found = new Set(entries.subpaths.has('.') ? ['.'] : []);
  for (const [key, targets] of entries.subpaths) {
    if (!key.includes('*')) found.add(key);
    else if (!opensFiles(key, targets) || entries.subpaths.size === 1)
      for (const part of await fillings(files, targets)) found.add(key.replace('*', () => part));
  }
  if (files.prefersSource && !entries.hasExports)
    for (const subpath of await aliasedSubpaths(files)) found.add(subpath);
  return [...found].filter(
    (subpath) =>
      !subpath.endsWith('/') &&
      !isDeclarationFile(subpath) &&
      entries.targets(subpath).some((target) => !isAsset(target)),
  );
}

/** Without `exports`, a library's secondary entry points are aliases in tsconfig, such as `@org/cart/testing`. */
async function aliasedSubpaths(files: PackageFiles): Promise<string[]> {
  const { globSync } = await import('tinyglobby');
  const usual = ['src/*.{ts,tsx}', '{src/*,*,*/src}/{index,public-api}.ts'];
  const names = globSync(usual, { cwd: files.root, followSymbolicLinks: false, ignore: ['node_modules'] });
  const stems = names
    .filter((name) => !notApi.test(name))
    .map((name) => name.replace(/^src\//, '').replace(/\/.*|\.tsx?$/, ''));
  return stems
    .filter((stem) => stem !== 'index')
    .map((stem) => `./${stem}`)
    .sort()
    .filter((subpath) => files.aliasedEntry(subpath));
}

/** What `*` can stand for, by the first target that matches any code. */
async function fillings(files: PackageFiles, targets: string[]): Promise<string[]> {
  const { globSync, escapePath } = await import('tinyglobby');
  // What runs comes first: its name is the one that an import must spell, extension and all.
  const code = targets
    .filter((target) => target.includes('*') && !isAsset(target))
    .sort((a, b) => Number(isDeclarationFile(a)) - Number(isDeclarationFile(b)));
  const sources = code
    .flatMap(sourcesOf)
    .flatMap((stem) => [`${stem}.ts`, `${stem}.tsx`])
    .filter((path) => !path.startsWith('./*'));
  for (const target of files.prefersSource ? [...sources, ...code] : [...code, ...sources]) {
    const pattern = posix.normalize(target);
    const folder = pattern.slice(0, pattern.lastIndexOf('/', pattern.indexOf('*')) + 1);
    if (/^(\.\.)?\//.test(folder)) continue;
    const names = globSync(`${escapePath(folder)}**`, {
      cwd: files.root,
      followSymbolicLinks: false,
      ignore: ['**/node_modules'],
    });
    const parts = names
      .filter((name) => codeExtension.test(name) && !notApi.test(name))
      // `*.ts` does not stand for `a.d.ts`.
      .filter((name) => !isDeclarationFile(name) || isDeclarationFile(pattern) || !isTyped(pattern))
      // Under a bare `*`, a declaration file is imported by the name of the JavaScript that it describes.
      .map((name) => (pattern.endsWith('*') ? name.replace(/\.d\.([cm]?)ts$/, '.$1js') : name))
      .flatMap((name) => wildcardPart(pattern, name) ?? []);
    if (parts.length > 0) return parts.sort();
  }
  return [];
}

import type { Matcher } from '@skf/core/compass/compass';
import { isGlob, nameTest, projectTest } from '@skf/core/compass/scope';
import { builtinModules } from 'node:module';
import { posix } from 'node:path';
import { lastResult } from './last-result';
import type { Find, Hit, MatchContext, OpenFile } from './open-file';
import { isManifest } from './read-source';
import type { Import, SourceFile, Use } from './source-file';

type Taken = Omit<Use, 'line'>;
/** Names what is used, or is undefined where the matcher does not count it. */
type Recognise = (module: string, taken: Taken) => string | undefined;

/** Each use counts. A module that is imported and never used counts once. */
function usesIn(imports: Import[], recognise: Recognise): Hit[] {
  const used = new Set<string>();
  const hits: Hit[] = [];
  const count = (module: string, taken: Taken, line: number) => {
    const key = recognise(module, taken);
    if (key === undefined) return;
    used.add(module);
    hits.push({ line, key });
  };
  for (const { module, uses } of imports) for (const use of uses) count(module, use, use.line);
  for (const { module, names, line } of imports) {
    for (const name of [...names, '*']) if (!used.has(module)) count(module, { name }, line);
  }
  return hits;
}

/** The same for `import { a }` and `ns.a`. */
const nameTaken = ({ name, member }: Taken) => (name === '*' || name === 'default' ? (member ?? '*') : name);

const separators = { js: '/', python: '.', rust: '::' };

/** Tests for a module or any of its subpaths. */
function within(glob: string, separator: string): (path: string) => boolean {
  if (!isGlob(glob))
    return (path) =>
      path.startsWith(glob) && (path.length === glob.length || path.startsWith(separator, glob.length));
  const matches = nameTest(glob);
  const test = (path: string): boolean =>
    matches(path) || (path.lastIndexOf(separator) > 0 && test(path.slice(0, path.lastIndexOf(separator))));
  return test;
}

/** How closely a matcher fits an import: 0 for not at all, and more for a narrower matcher. */
function fitOf({ value, names }: Matcher) {
  const narrowness = value.replace(/[*?]/g, '').length + 1 + (names ? 1000 : 0);
  const asWritten = value.replace(/(?<=.)\/$/, '');
  const js = within(asWritten, '/');
  // `fs` and `node:fs` are one module, unless the direction is about that very spelling.
  const respelled = new Set(
    builtinModules.flatMap((name) => (js(name) || js(`node:${name}`) ? [name, `node:${name}`] : [])),
  );
  const fromRoot = /^(?!@).*\//.test(value) ? within(asWritten.replace(/^\.\//, ''), '/') : undefined;
  const identifier = value.toLowerCase().replaceAll('-', '_');
  const dotted = { python: within(identifier, '.'), rust: within(identifier, '::') };

  const script = (module: string, importer: string) => {
    if (js(module)) return narrowness;
    if (respelled.size > 0 && respelled.has(module)) return 0.5;
    if (!fromRoot || !module.startsWith('.')) return 0;
    const path = posix.join(posix.dirname(importer), module);
    return fromRoot(path) || fromRoot(path.replace(/\.[cm]?[jt]sx?$/, '')) ? narrowness : 0;
  };
  const fit = ({ path, source }: OpenFile, module: string, taken: Taken) => {
    if (names && !names.includes(nameTaken(taken))) return 0;
    if (!source || source.language === 'js') return script(module, path);
    const parts = [module, taken.name, taken.member].filter((part) => part && part !== '*');
    return dotted[source.language](parts.join(separators[source.language]).toLowerCase()) ? narrowness : 0;
  };
  // Most matchers name one package, and then fit only the modules that start as it does.
  const start = isGlob(value) || respelled.size > 0 || fromRoot ? undefined : startOf(asWritten);
  return { script, fit, start };
}

const startOf = (module: string) => module.split('/', 1)[0];

const startsIn = lastResult(
  (source: SourceFile) => new Set(source.modules().map(({ module }) => startOf(module))),
);

/** With `away: zod` and `toward: zod/v4`, an import of zod/v4 belongs to the narrower matcher alone. */
export function findImports(matcher: Matcher, context: MatchContext): Find {
  const { script, fit, start } = fitOf(matcher);
  const rivals = context.rivals.filter(({ kind }) => kind === 'import').map(fitOf);
  const firstWord = new RegExp(/^[a-z\d]*/i.exec(matcher.value)?.[0] ?? '', 'i');
  return (file) => {
    const { source, path, text } = file;
    if (!source) return [];
    const mayImport =
      source.language === 'js'
        ? (start === undefined || startsIn(source).has(start)) &&
          source.modules().some(({ module }) => script(module, path))
        : firstWord.test(text);
    if (!mayImport) return [];
    return usesIn(source.imports(), (module, taken) => {
      const own = fit(file, module, taken);
      const isOurs = own > 0 && rivals.every((rival) => rival.fit(file, module, taken) <= own);
      return isOurs ? nameTaken(taken) : undefined;
    });
  };
}

/** Only code counts, so that trading a relative path for an alias and its manifest entry is neutral. */
export function findDependencies({ value }: Matcher, { projectsImported }: MatchContext): Find {
  const matches = projectTest(value);
  return (file) => {
    const wanted = projectsImported(file)
      .filter(({ project }) => matches(project))
      .map(({ module }) => module);
    if (!file.source || wanted.length === 0 || isManifest(file.path)) return [];
    return usesIn(file.source.imports(), (module, taken) =>
      wanted.includes(module) ? nameTaken(taken) : undefined,
    );
  };
}

import { once } from '@skf/core/once';
import { parse, type ParseResult, type ParserOptions, type Program } from 'oxc-parser';
import { nestsTooDeep } from '../javascript/package/nesting';
import { scriptsOf } from './component-scripts';
import { commonJsExports } from './js-commonjs-exports';
import { importsIn } from './js-imports';
import { callOf, loaders, mentions } from './js-module-calls';
import { scanScript } from './js-scan';
import { lineFinder, type Export, type LineFinder, type SourceFile } from './source-file';

const moduleCall = new RegExp(callOf(['import', ...loaders, ...mentions]));

export async function readFile(whole: string, path: string): Promise<SourceFile> {
  const text = scriptsOf(path, whole);
  const lineAt = lineFinder(text);
  const parsed = await parseScript(text, path);
  if (!parsed) return scanScript(text, lineAt);

  const { staticImports, staticExports } = parsed.module;
  const program = once(() => takeProgram(parsed));
  const imports = once(() => importsIn(program(), text, lineAt));
  // The module record comes without the syntax tree, which costs several times the parse to hand over.
  const recorded = () =>
    [...staticImports, ...staticExports.flatMap(({ entries }) => entries)].flatMap(({ moduleRequest }) =>
      moduleRequest ? [{ module: moduleRequest.value, line: lineAt(moduleRequest.start) }] : [],
    );
  return {
    language: 'js',
    unparsed: false,
    imports,
    modules: once(() => (moduleCall.test(text) ? imports() : recorded())),
    exports: once(() => [
      ...recordedExports(parsed, lineAt),
      ...(/\bexports\s*[.[=]/.test(text) ? commonJsExports(program(), lineAt) : []),
    ]),
    comments: () => parsed.comments,
  };
}

/**
 * V8 keeps whatever a getter holds until its next full collection, so a tree that is left in oxc's result is
 * copied to the old generation. Over thousands of files that is a fifth of the run.
 */
function takeProgram({ program }: ParseResult): Program {
  return { ...program, body: program.body.splice(0) };
}

/** A syntax tree takes up to a hundred times the memory of its text. */
const largestParsed = 4_000_000;

/** Undefined where the parser gave up, or would overflow its stack and end the process. */
async function parseScript(text: string, path: string): Promise<ParseResult | undefined> {
  if (text.length > largestParsed || nestsTooDeep(text)) return undefined;
  const dialects: ParserOptions['lang'][] = /\.d\.[cm]?ts$/.test(path)
    ? ['dts']
    : /\.([cm]?ts|vue|svelte|astro)$/.test(path)
      ? ['ts', 'tsx']
      : /\.tsx$/.test(path)
        ? ['tsx']
        : ['jsx', 'tsx'];
  for (const lang of dialects) {
    // In another thread, so that one side of a change is matched while the other is parsed.
    const parsed = await parse(path, text, { lang, sourceType: 'unambiguous', preserveParens: false });
    if (parsed.errors.length === 0 || parsed.program.body.length > 0) return parsed;
  }
  return undefined;
}

function recordedExports({ module }: ParseResult, lineAt: LineFinder): Export[] {
  return module.staticExports
    .flatMap(({ entries }) => entries)
    .flatMap(({ exportName, importName, localName, start }) => {
      const isDefault = (exportName.kind as string) === 'Default';
      const line = lineAt(exportName.start ?? start);
      return (isDefault ? ['default', localName.name] : [exportName.name]).flatMap((name) =>
        name ? [{ name, line, passedOn: importName.name === name || importName.name === 'default' }] : [],
      );
    });
}

import type { SgNode } from '@ast-grep/napi';
import type { CodeLanguage, Matcher } from '@skf/core/compass/compass';
import { loadAstGrep, type AstGrep } from '../ast-grep';
import { scriptsOf } from './component-scripts';
import { withPlainAccess } from './js-member-access';
import type { Find, MatchContext, OpenFile } from './open-file';
import { lineOf, spanOf, treeOf } from './syntax-nodes';

// JS and TS are one family, so that renaming a.js to a.ts neither hides a match nor adds one.
const scripts = { TypeScript: /\.([cm]?ts|vue|svelte|astro)$/, Tsx: /\.([cm]?js|[jt]sx)$/ };
const grammars: Record<CodeLanguage, Record<string, RegExp>> = {
  ts: scripts,
  js: scripts,
  python: { python: /\.pyi?$/ },
  rust: { rust: /\.rs$/ },
  css: { Css: /\.css$/ },
  html: { Html: /\.html?$/ },
};

const trees = new WeakMap<OpenFile, Map<string, SgNode>>();

function isValid({ parse }: AstGrep, grammar: string, pattern: string): boolean {
  // A list of anything stands where names cannot, as in `class A { $$$ }`, so it is also tried left out.
  const samples = [pattern.replace(/\$+/g, 'x'), pattern.replace(/\$\$\$\w*,?/g, '').replaceAll('$', 'x')];
  const isBroken = (node: SgNode): boolean =>
    node.kind() === 'ERROR' ||
    (node.text() === '' && node.kind() !== 'block') ||
    node.children().some(isBroken);
  try {
    parse(grammar, '').root().find(pattern);
  } catch {
    return false;
  }
  return samples.some((sample) =>
    [sample, `${sample};`].some((code) => !isBroken(parse(grammar, code).root())),
  );
}

/** Throws where the pattern is not one piece of code in its language. */
export async function findCode({ value, language = 'ts' }: Matcher, { rivals }: MatchContext): Promise<Find> {
  const astGrep = await loadAstGrep();
  const isScript = grammars[language] === scripts;
  // A formatter may change quotes and drop semicolons.
  const bare = value.trim().replace(isScript ? /;$/ : /$^/, '');
  const requoted = language === 'rust' ? [] : [bare.replaceAll('"', "'"), bare.replaceAll("'", '"')];
  const readers = Object.entries(grammars[language])
    .filter(([grammar]) => isValid(astGrep, grammar, bare))
    .map(([grammar, files]) => {
      const spellings = [...new Set([bare, ...requoted])].filter(
        (code) => code === bare || isValid(astGrep, grammar, code),
      );
      return { grammar, files, rule: { any: spellings.map((pattern) => ({ pattern })) } };
    });
  if (readers.length === 0)
    throw new Error(`The pattern "${value}" is not one whole piece of ${language} code`);
  const words = bare.replace(/\$+[A-Z_\d]*/g, ' ').match(/\w+/g) ?? [];
  // `a.b` stands for `a?.b` too, unless the direction is about that very spelling.
  const isLenient =
    isScript &&
    rivals.every((rival) => rival.kind !== 'code' || withPlainAccess(rival.value) === rival.value);

  return (file) => {
    const reader = readers.find(({ files }) => files.test(file.path));
    if (!reader || !words.every((word) => file.text.includes(word))) return [];
    const parsed = trees.get(file) ?? new Map<string, SgNode>();
    trees.set(file, parsed);
    const matchesIn = (text: string) => {
      const root = parsed.get(text) ?? treeOf(astGrep, reader.grammar, file.path, text);
      parsed.set(text, root);
      return root.findAll({ rule: reader.rule });
    };
    const written = scriptsOf(file.path, file.text);
    const texts = new Set([written, isLenient ? withPlainAccess(written) : written]);
    const byPlace = new Map(
      [...texts].flatMap(matchesIn).map((node) => [JSON.stringify(spanOf(node)), node]),
    );
    return [...byPlace.values()].map((node) => ({ line: lineOf(node), key: value }));
  };
}

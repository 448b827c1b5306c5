// A thousand commits hold tens of megabytes of source, but few distinct import statements.
// So the statements are cut out of each file, and the code reader parses each only once.
import { importsOf } from '@skf/code-reader/matching/read-source';
import { megabyte } from '@skf/core/text-file';

export interface Imported {
  module: string;
  names: string[];
}

interface Dialect {
  files: RegExp;
  sample: string;
  /** Group 1 is a statement. The other branches step over comments and strings, which may quote one. */
  statements: RegExp;
  /** Between the parts of a module's name. */
  separator: string;
}

const either = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join('|'), 'gm');
const captured = (...patterns: RegExp[]) => new RegExp(`(${either(...patterns).source})`);
const blockComment = /\/\*[^]*?(?:\*\/|$(?![^]))/;

const dialects: Dialect[] = [
  {
    files: /\.([cm]?[jt]s|[jt]sx|vue|svelte|astro)$/,
    sample: 'statement.ts',
    statements: either(
      captured(
        /\b(?:import|export)\b(?:(?:[\w$\s,*]{0,200}\{[^{}]{0,20000}\}\s*|[\w$\s,*]{1,200}?)\bfrom)? *['"][^'"\n]+['"]/,
        /(?:\bconst \{[\w$\s,:]{1,2000}\} = (?:await )?)?\b(?:require|import)\(\s*['"][^'"\n]+['"]\s*\)/,
      ),
      blockComment,
      /\/\/.*|'(?:\\.|[^'\\\n])*'?|"(?:\\.|[^"\\\n])*"?|`[^`\\]*(?:\\[^][^`\\]*)*`?/,
    ),
    separator: '/',
  },
  {
    files: /\.py$/,
    sample: 'statement.py',
    statements: either(captured(/^ *(?:from \S+ import \([^()]*\)|(?:from \S+ )?import .*)/), /"""[^]*?"""/),
    separator: '.',
  },
  {
    files: /\.rs$/,
    sample: 'statement.rs',
    statements: either(captured(/^ *(?:pub(?:\(\w+\))? )?use [^;]{1,5000};/), blockComment),
    separator: '::',
  },
];

export const dialectOf = (path: string) => dialects.find(({ files }) => files.test(path));

/** Gives a function from a source file to what it imports. */
export function importReader(): (path: string, text: string) => Promise<Imported[]> {
  const known = new Map<string, Imported[]>();
  return async (path, text) => {
    const dialect = dialectOf(path);
    // Nobody writes a file this long by hand.
    if (!dialect || text.length > megabyte) return [];
    const imports: Imported[] = [];
    for (const [, statement] of text.matchAll(dialect.statements)) {
      if (!statement) continue;
      const key = dialect.separator + statement;
      let parsed = known.get(key);
      if (!parsed) {
        parsed = await importsOf(dialect.sample, statement.trim());
        // A slice would keep its whole file in memory.
        known.set(Buffer.from(key).toString(), parsed);
      }
      imports.push(...parsed);
    }
    return imports;
  };
}

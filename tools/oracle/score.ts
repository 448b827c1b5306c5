import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Env } from '@skf/testing/programs';

/** An entry of provenance-map.json. */
export interface Entry {
  export_name: string;
  module: string;
  signature: string;
  source_file: string;
  source_line: number;
  source_package?: string;
  export_type: string;
  condition?: string;
}

/** The public names of each module. */
export type Truth = Map<string, Set<string>>;

/** One package, how to make its skill, and what the language's own tools say about it. */
export interface Case {
  name: string;
  cwd: string;
  /** What follows `skf quick-skill`. */
  args: string[];
  env?: Env;
  truth(): Promise<Truth>;
  /** The folder that an entry's `source_file` starts from. */
  sourceRoot(entry: Entry): string;
  /** A second opinion on a name that `truth` lacks. */
  existsAtRunTime?(entry: Entry): boolean;
  /** Whether a line declares an entry. By default, the line must hold the entry's name. */
  declares?(entry: Entry, line: string): boolean;
  /** Why a name that is missing, or an entry that is extra, counts on neither side. */
  apart?(module: string, name: string, entry?: Entry): string | undefined;
}

export interface Score {
  names: number;
  recall: number;
  precision: number;
  missing: string[];
  extra: string[];
  miscited: string[];
  /** How many names were counted apart, by reason. */
  apart: Map<string, number>;
}

export const holdsName = (line: string, name: string) =>
  new RegExp(`(?<![\\w$])${name.replace(/\W/g, '\\$&')}(?!\\w)`).test(line);

export async function score(subject: Case, entries: Entry[]): Promise<Score> {
  const label = (module: string, name: string) => `${module} ${name}`;
  const expected = new Set(
    [...(await subject.truth())].flatMap(([module, names]) => [...names].map((name) => label(module, name))),
  );
  const found = new Set(entries.map((entry) => label(entry.module, entry.export_name)));
  const apart = new Map<string, number>();
  const entryOf = new Map(entries.map((entry) => [label(entry.module, entry.export_name), entry]));
  for (const one of new Set([...expected, ...found])) {
    const [module = '', name = ''] = one.split(' ');
    const reason = expected.has(one) !== found.has(one) && subject.apart?.(module, name, entryOf.get(one));
    if (!reason) continue;
    apart.set(reason, (apart.get(reason) ?? 0) + 1);
    for (const side of [expected, found]) side.delete(one);
  }
  const missing = [...expected].filter((name) => !found.has(name));
  const extra = [...found].filter(
    (name) => !expected.has(name) && !subject.existsAtRunTime?.(entryOf.get(name) as Entry),
  );

  const linesByFile = new Map<string, string[]>();
  const miscited = entries.flatMap((entry) => {
    const path = join(subject.sourceRoot(entry), entry.source_file);
    if (!linesByFile.has(path)) linesByFile.set(path, readFileSync(path, 'utf8').split('\n'));
    const line = linesByFile.get(path)?.[entry.source_line - 1] ?? '';
    const isRight = subject.declares?.(entry, line) ?? holdsName(line, entry.export_name);
    return isRight
      ? []
      : [`${label(entry.module, entry.export_name)} at ${entry.source_file}:${entry.source_line}`];
  });
  const share = (wrong: unknown[], all: Set<string>) => (all.size === 0 ? 0 : 1 - wrong.length / all.size);
  return {
    names: expected.size,
    recall: share(missing, expected),
    precision: share(extra, found),
    missing,
    extra,
    miscited,
    apart,
  };
}

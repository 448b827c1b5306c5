import type { Matcher, MatcherKind } from '@skf/core/compass/compass';
import { nameTest, pathTest } from '@skf/core/compass/scope';
import { findDependencies, findImports } from './import-matcher';
import type { Find, Hit, MatchContext } from './open-file';
import { findText } from './text-matcher';

function findPath({ value }: Matcher): Find {
  const matches = pathTest(value);
  return ({ path }) => (matches(path) ? [{ line: 1, key: value }] : []);
}

/** A name counts where it is declared, so that a barrel adds nothing. It is kept as long as anything exports it. */
function findExports({ value }: Matcher, { rule }: MatchContext): Find {
  const matches = nameTest(value);
  const [firstWord = ''] = /^\w*/.exec(value) ?? [];
  return ({ source, text }) => {
    if (!text.includes(firstWord) && value !== 'default') return [];
    const hits = new Map<string, Hit>();
    for (const { name, line, passedOn } of source?.exports() ?? []) {
      if (matches(name) && !hits.has(name) && (rule === 'keep' || !passedOn))
        hits.set(name, { line, key: name });
    }
    return [...hits.values()];
  };
}

const matchers: Record<MatcherKind, (matcher: Matcher, context: MatchContext) => Find | Promise<Find>> = {
  import: findImports,
  dependsOn: findDependencies,
  export: findExports,
  code: async (matcher, context) => (await import('./code-matcher')).findCode(matcher, context),
  text: findText,
  path: findPath,
};

/** Prepares a matcher once, for any number of files. */
export const compileMatcher = (matcher: Matcher, context: MatchContext) =>
  matchers[matcher.kind](matcher, context);

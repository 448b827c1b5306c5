import { matcherFlag, parseMatchers, type NewMatcher } from '@skf/core/compass/matcher-flag';
import { posix } from 'node:path';
import { dialectOf, type Imported } from './import-statements';

/**
 * Something that a file uses and a rule can name, spelt as in a flag: a module (`rxjs`, `rxjs/operators`),
 * a name in one (`rxjs#pluck`), or a kind of file, such as a tool's configuration.
 */
export type Usage = string;

export const isKindOfFile = (usage: Usage) => usage.startsWith('path:');
export const moduleOf = (usage: Usage) => usage.replace(/(?<=.)#.*/, '');
export const nameOf = (usage: Usage) => /.#(.*)/.exec(usage)?.[1];

/** The package that a usage belongs to. A kind of file stands alone. */
export const packageOf = (usage: Usage) =>
  isKindOfFile(usage) ? usage : (/^(@[^/#]*\/)?#?[^/#:]*/.exec(usage)?.[0] ?? usage);

/** Whether a rule for `wide` also matches every use of `narrow`. */
export const covers = (wide: Usage, narrow: Usage) =>
  narrow.startsWith(wide) && /^($|[/#.]|::)/.test(narrow.slice(wide.length, wide.length + 2));

/** As a person would say it: `Input`, `rxjs`, `jest`. */
export function labelOf(usage: Usage): string {
  if (!isKindOfFile(usage)) return nameOf(usage) ?? usage;
  if (usage === javaScript || usage === typeScript) return usage === javaScript ? 'JavaScript' : 'TypeScript';
  return usage.replace(/^path:\*\*\/|\.?\*$/g, '').replace(/(?<!eslint|prettier)\.conf(ig)?$/, '');
}

/** A module counts with each module above it, as a rule for a package covers its subpaths. */
export function usagesOf(path: string, imports: Imported[]): Set<Usage> {
  const separator = dialectOf(path)?.separator ?? '/';
  const usages = new Set(usagesOfPath(path));
  for (const { module: written, names } of imports) {
    const module = written.replace(/^node:/, '');
    if (!/^[@~#]?[\w/][\w@~./:-]*$/.test(module) || /^(\/|(crate|self|super)(::|$))/.test(module)) continue;
    const parts = module.split(separator);
    for (let depth = /^[@~]/.test(module) ? 2 : 1; depth <= parts.length; depth++)
      usages.add(parts.slice(0, depth).join(separator));
    for (const name of names)
      if (/^[\w$]+$/.test(name) && name !== 'default') usages.add(`${module}#${name}`);
  }
  return usages;
}

export const javaScript = 'path:**/*.{js,jsx}';
const typeScript = 'path:**/*.{ts,tsx}';

/** `jest.config.ts` and `.eslintrc.json` say which tool a project uses, where no import does. */
export function usagesOfPath(path: string): Usage[] {
  const [, tool] = /^([a-z-]+\.conf(?:ig)?\.|\.[a-z]+rc(?=\.|$))/.exec(posix.basename(path)) ?? [];
  if (tool) return [`path:**/${tool}*`];
  return /\.jsx?$/.test(path) ? [javaScript] : /\.tsx?$/.test(path) ? [typeScript] : [];
}

/** Names from one module share a matcher. */
export function matchersFor(usages: Usage[]): NewMatcher[] {
  const matchers = new Map<string, NewMatcher>();
  for (const usage of usages) {
    const name = nameOf(usage);
    const key = name ? `${moduleOf(usage)}#` : usage;
    const names = name ? [...(matchers.get(key)?.names ?? []), name] : undefined;
    const [kindOfFile] = isKindOfFile(usage) ? parseMatchers(usage) : [];
    matchers.set(key, kindOfFile ?? { kind: 'import', value: moduleOf(usage), names });
  }
  return [...matchers.values()];
}

export const usagesIn = (matcher: NewMatcher): Usage[] =>
  matcher.kind === 'import'
    ? (matcher.names?.map((name) => `${matcher.value}#${name}`) ?? [matcher.value.replace(/^node:/, '')])
    : [matcherFlag(matcher)];

/** Finds it in a path or a sentence: `@tanstack/react-query` in "migrate billing to React Query". */
export function wordOf(usage: Usage): RegExp {
  const label = isKindOfFile(usage) ? labelOf(usage) : (nameOf(usage) ?? packageOf(usage));
  const [, scope, name = ''] = /^(?:@(.*)\/)?(.*)/.exec(label) ?? [];
  const telling = scope && /^(core|react|test|client|common|devkit)$/.test(name) ? scope : name;
  const parts = telling.match(/[a-z\d]+/gi) ?? ['(?!)'];
  return new RegExp(`(?<![a-z\\d])${parts.join('[-_. ]?')}(?![a-z\\d])`, 'i');
}

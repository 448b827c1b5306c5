// Macros of other crates cannot be expanded, but most that stand among items only wrap them.
import type { Passage } from './lexing';
import { lex, opens } from './macro-tokens';

/** Items, with the attributes that a macro puts on each. */
export interface Wrapped {
  passage: Passage;
  attributes: string[];
}

/** The branches of `cfg_if! { if #[cfg(a)] {…} else {…} }` and `cfg_select! { a => {…} _ => {…} }`. */
function cfgBranches(input: Passage): Wrapped[] {
  const branches: Wrapped[] = [];
  const failed: string[] = [];
  let test = '';
  for (const token of lex(input)) {
    if (!opens(token, '{')) {
      test += token.text;
      continue;
    }
    const predicate = /\[\s*cfg\s*\(([^]*)\)\s*\]/.exec(test)?.[1] ?? /^,?([^]*)=>$/.exec(test)?.[1] ?? '_';
    const own = predicate === '_' ? [] : [`#[cfg(all(${predicate}))]`];
    branches.push({ passage: { ...token, text: token.text.slice(1, -1) }, attributes: [...failed, ...own] });
    failed.push(`#[cfg(not(all(${predicate})))]`);
    test = '';
  }
  return branches;
}

/** Input that is nearly Rust, as the items that it declares. Lines stay put. */
const respelled =
  (respell: (text: string) => string) =>
  (input: Passage): Wrapped[] => [{ passage: { ...input, text: respell(input.text) }, attributes: [] }];

export const asWritten = respelled((text) => text);

export const knownMacros = new Map([
  ['cfg_if', cfgBranches],
  ['cfg_select', cfgBranches],
  [
    'bitflags',
    respelled((text) =>
      text
        .replace(
          /\bstruct(\s+)(\w+)\s*:[^{;]+\{/g,
          (all, space, name) =>
            `struct${space}${name}(_); impl ${name} {${all.slice(6 + space.length).replace(/[^\n]/g, '')}`,
        )
        .replace(/\bconst(\s+\w+)(\s*=)/g, 'pub const$1: Self$2'),
    ),
  ],
  ['lazy_static', respelled((text) => text.replace(/\bstatic(\s+)ref\b/g, 'static$1'))],
  [
    'thread_local',
    respelled((text) => `${text.replace(/(\bstatic \w+: )([^=]+?)( =)/g, '$1LocalKey<$2>$3')};`),
  ],
]);

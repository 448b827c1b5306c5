import { allOf, conditionText, type Condition, type Logic } from '../conditions';
import { filledItems, nestTokens, type Token } from '../token-tree';
import { tokensOf } from './lexing';
import { printTokens } from './signature';

export const cfgLogic: Logic = {
  not: (test) => /^not\((.*)\)$/.exec(test)?.[1] ?? `not(${test})`,
  all: (tests) => `all(${tests.join(', ')})`,
  any: (tests) => `any(${tests.join(', ')})`,
};

export interface Attributes {
  /** False for what no user's build has. */
  condition: Condition | false;
  hidden?: boolean;
  inline?: boolean;
  deprecated?: string;
  /** Lines of Markdown, and files that are included as such. */
  doc: (string | { include: string })[];
  /** Those that belong in the signature. */
  shown: string[];
  /** Where `#[path]` puts a module's file. */
  paths: { path: string; condition: Condition }[];
  macroExport?: boolean;
  procMacro?: { name?: string; usage(name: string): string };
}

const neverSet = /^(test|doctest|docsrs|doc_cfg|miri|loom|fuzzing|kani|FALSE|false)$/;
const argumentsOf = (group?: Token) => (typeof group === 'object' ? filledItems(group) : []);

/** A cfg predicate, less the parts that are settled for every user. */
function conditionOf(predicate: Token[]): Condition | false {
  const [name, group] = predicate;
  if (typeof group !== 'object')
    return name === 'true' ? [] : !neverSet.test(String(name)) && [printTokens(predicate)];
  const parts = argumentsOf(group).map(conditionOf);
  const possible = parts.filter((part) => part !== false);
  const texts = possible.map((part) => conditionText(part, cfgLogic) ?? '');
  if (name === 'all') return possible.length === parts.length && allOf(...possible);
  if (name === 'not') return parts[0] === false ? [] : !!texts[0] && [cfgLogic.not(texts[0])];
  if (name !== 'any') return [printTokens(predicate)];
  return texts.includes('') ? [] : possible.length > 1 ? [cfgLogic.any(texts)] : (possible[0] ?? false);
}

export function stringValue(literal: Token | undefined): string | undefined {
  const [, raw, inside] = /^(r#*)?"([^]*)"#*$/.exec(String(literal)) ?? [];
  return raw ? inside : inside?.replace(/\\(\n\s*|.)/g, (_, c: string) => (c === 'n' ? '\n' : c.trim()));
}

/** A literal, or `concat!` and `stringify!` of literals, as macros write docs. */
function docValue(value: Token[]): string {
  const [name, , given] = value;
  if (name === 'stringify') return argumentsOf(given).map(printTokens).join(', ');
  return name === 'concat' ? argumentsOf(given).map(docValue).join('') : (stringValue(name) ?? '');
}

function apply(into: Attributes, meta: Token[], when: Condition): void {
  const [name, second, third, fourth, fifth] = meta;
  const given = argumentsOf(second);
  switch (name) {
    case 'cfg': {
      const condition = conditionOf(given[0] ?? []);
      if (when.length === 0) into.condition = into.condition && condition && allOf(into.condition, condition);
      return;
    }
    case 'cfg_attr': {
      const condition = conditionOf(given[0] ?? []);
      if (condition) for (const inner of given.slice(1)) apply(into, inner, allOf(when, condition));
      return;
    }
    case 'doc': {
      const include = third === 'include_str' && fourth === '!' && stringValue(argumentsOf(fifth)[0]?.[0]);
      const isFallback = when.some((test) => test.startsWith('not('));
      if (second === '=' && !isFallback) into.doc.push(include ? { include } : docValue(meta.slice(2)));
      if (when.length === 0 && given.some(([word]) => word === 'hidden')) into.hidden = true;
      into.inline ||= given.some(([word]) => word === 'inline');
      return;
    }
    case 'deprecated':
      into.deprecated =
        stringValue(third ?? given.find(([key]) => key === 'note')?.[2])
          ?.replace(/\s+/g, ' ')
          .trim() ?? '';
      return;
    case 'derive':
    case 'non_exhaustive': {
      const derived = given.map(printTokens).sort().join(', ');
      const text = name === 'derive' ? `derive(${derived})` : name;
      into.shown.push(
        when.length > 0 ? `#[cfg_attr(${conditionText(when, cfgLogic)}, ${text})]` : `#[${text}]`,
      );
      return;
    }
    case 'path':
      into.paths.push({ path: stringValue(third) ?? '', condition: when });
      return;
    case 'macro_export':
      into.macroExport = true;
      return;
    case 'proc_macro':
    case 'proc_macro_attribute':
      into.procMacro = { usage: (macro) => (name === 'proc_macro' ? `${macro}!(...)` : `#[${macro}]`) };
      return;
    case 'proc_macro_derive': {
      const helpers = argumentsOf(given[1]?.[1]).map((helper) => ` #[${printTokens(helper)}(...)]`);
      into.procMacro = {
        name: String(given[0]?.[0]),
        usage: (macro) => `#[derive(${macro})]${helpers.join('')}`,
      };
    }
  }
}

const ofNoInterest = /^#!? ?\[ ?(inline|allow|must_use|track_caller|cold|repr)\b/;

/** From the source of each attribute and comment that stands before an item, or inside a module. */
export function readAttributes(sources: string[]): Attributes {
  const attributes: Attributes = { condition: [], doc: [], shown: [], paths: [] };
  for (const source of sources) {
    if (/^\/\/(!|\/(?!\/))/.test(source)) attributes.doc.push(source.slice(3).trimEnd());
    else if (/^\/\*(!|\*(?![*/]))/.test(source)) attributes.doc.push(blockComment(source));
    else if (source[0] === '#' && !ofNoInterest.test(source)) {
      const brackets = nestTokens(tokensOf(source), '([{').items[0]?.at(-1);
      apply(attributes, argumentsOf(brackets)[0] ?? [], []);
    }
  }
  return attributes;
}

function blockComment(source: string): string {
  const text = source.slice(3, -2).trimEnd();
  return /\n[ \t]*[^ \t*\n]/.test(text) ? text : text.replace(/^[ \t]*\* ?/gm, '');
}

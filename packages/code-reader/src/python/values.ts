// The value of the constant expressions that packages build `__all__` and their tables of lazy names from.
import type { SgNode } from '@ast-grep/napi';
import { stringValue } from './signature';

/** Undefined is whatever only running the code would tell; a list may hold some of that. */
export type Value = string | Value[] | Map<string, Value> | undefined;
type LookUp = (name: string) => Value;

/** What iterating over the value gives. */
export const itemsOf = (value: Value): Value[] =>
  value instanceof Map ? [...value.keys()] : Array.isArray(value) ? value : [undefined];

const childrenOf = (node: SgNode | null) =>
  node?.namedChildren().filter((child) => child.kind() !== 'comment') ?? [];

const deepest = 100;

export function evaluate(node: SgNode | null | undefined, lookUp: LookUp, depth = 0): Value {
  if (!node || depth > deepest) return undefined;
  const of = (inner?: SgNode | null) => evaluate(inner, lookUp, depth + 1);
  switch (node.kind()) {
    case 'string':
    case 'concatenated_string':
      return stringValue(node.text());
    case 'identifier':
    case 'attribute':
      return /(\w+)\.__name__$/.exec(node.text())?.[1] ?? lookUp(node.text());
    case 'module':
    case 'expression_statement':
    case 'parenthesized_expression':
      return of(childrenOf(node)[0]);
    case 'list':
    case 'tuple':
    case 'set':
      return childrenOf(node).flatMap((item) =>
        item.kind() === 'list_splat' ? [...new Set(itemsOf(of(item.child(1))))] : [of(item)],
      );
    case 'dictionary':
      return new Map(
        childrenOf(node).flatMap((pair) => {
          const key = of(pair.field('key'));
          return typeof key === 'string' ? [[key, of(pair.field('value'))]] : [];
        }),
      );
    case 'binary_operator': {
      const [left, right] = [of(node.field('left')), of(node.field('right'))];
      if (node.field('operator')?.text() === '-')
        return itemsOf(left).filter((x) => !itemsOf(right).includes(x));
      return [...new Set([...itemsOf(left), ...itemsOf(right)])];
    }
    case 'call':
      return evaluateCall(node, of, lookUp);
    case 'list_comprehension':
    case 'generator_expression':
      return evaluateComprehension(node, of);
  }
}

type Of = (node?: SgNode | null) => Value;

function evaluateCall(call: SgNode, of: Of, lookUp: LookUp): Value {
  const [callee, given] = [call.field('function'), call.field('arguments')];
  const name = callee?.text() ?? '';
  const values = () => (given?.kind() === 'argument_list' ? childrenOf(given).map(of) : [of(given)]);
  if (/^(sorted|list|tuple|set|frozenset)$/.test(name))
    return itemsOf(values()[0] ?? (given?.text() === '()' ? [] : undefined));
  if (name === 'dict')
    return new Map(
      childrenOf(given).map((entry) => [entry.field('name')?.text() ?? '', of(entry.field('value'))]),
    );
  if (/^(dir|globals|locals|vars)$/.test(name) && given?.text() === '()') return lookUp('dir()');
  if (/\.(keys|copy)$/.test(name)) return of(callee?.field('object'));
  if (name.endsWith('.split')) {
    const [text, [separator]] = [of(callee?.field('object')), values()];
    if (typeof text === 'string') return text.trim().split(typeof separator === 'string' ? separator : /\s+/);
  }
}

/** Only `[x for x in NAMES if TEST]`, where the test at most drops the names with an underscore. */
function evaluateComprehension(node: SgNode, of: Of): Value {
  const [item, loop, ...tests] = childrenOf(node);
  if (!loop || item?.text() !== loop.field('left')?.text()) return undefined;
  const dropsPrivate = /^if (not \w+\.startswith\(["']_["']\)|\w+\[0\] != ["']_["'])$/;
  if (!tests.every((test) => dropsPrivate.test(test.text()))) return undefined;
  return itemsOf(of(loop.field('right'))).filter(
    (name) => tests.length === 0 || typeof name !== 'string' || name[0] !== '_',
  );
}

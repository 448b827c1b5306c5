import type { SgNode } from '@ast-grep/napi';
import { tokensOf } from './lexing';

/** One leaf of a `use`. */
export interface UsePath {
  /** A path from the root of all crates starts with `::`. */
  path: string[];
  /** The name that it binds, or `*`. */
  name: string;
  /** From `extern crate`. */
  isCrate?: boolean;
}

export const segmentsOf = (path = '') =>
  tokensOf(path)
    .filter((token, index) => token !== '::' || index === 0)
    .map((token) => token.replace(/^(r#|\$)/, ''));

/** `a::{b as c, d::*}` as its leaves. */
export function useTree(node: SgNode | null, prefix: string[] = []): (UsePath & { leaf: SgNode })[] {
  if (!node || prefix.length > 100) return [];
  const kind = String(node.kind());
  if (kind.endsWith('comment')) return [];
  if (kind === 'use_list') return node.namedChildren().flatMap((child) => useTree(child, prefix));
  if (kind === 'scoped_use_list')
    return useTree(node.field('list'), [...prefix, ...segmentsOf(node.field('path')?.text())]);
  const alias = node.field('alias');
  const path = [...prefix, ...segmentsOf((alias ? node.field('path') : node)?.text())];
  const last = path.at(-1) ?? '';
  if (last === '*' || (last === 'self' && path.length > 1)) path.pop();
  const name = alias ? (segmentsOf(alias.text())[0] ?? '') : last === '*' ? last : (path.at(-1) ?? '');
  return [{ path, name, leaf: alias ?? node }];
}

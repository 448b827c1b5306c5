import type { SgNode } from '@ast-grep/napi';
import { SkfError } from '@skf/core/errors';
import { megabyte } from '@skf/core/text-file';
import type { AstGrep } from '../ast-grep';
import type { Span } from './source-file';

/** A syntax tree takes up to two hundred times the memory of its text. */
export const treeLimit = 8 * megabyte;

export function treeOf({ parse }: AstGrep, grammar: string, path: string, text: string): SgNode {
  if (text.length > treeLimit)
    throw new SkfError(
      `${path} is larger than the limit of ${treeLimit / megabyte} MB, so it cannot be parsed.`,
      'Split it, or leave it out of what is checked.',
    );
  return parse(grammar, text).root();
}

export const findKinds = (root: SgNode, ...kinds: string[]) =>
  root.findAll({ rule: { any: kinds.map((kind) => ({ kind })) } });

export const lineOf = (node: SgNode) => node.range().start.line + 1;

export function spanOf(node: SgNode): Span {
  const { start, end } = node.range();
  return { start: start.index, end: end.index };
}

export function isField(node: SgNode, field: string, parentKind: RegExp): boolean {
  const parent = node.parent();
  return parentKind.test(String(parent?.kind())) && parent?.field(field)?.id() === node.id();
}

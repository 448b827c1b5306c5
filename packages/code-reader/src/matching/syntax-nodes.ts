import type { SgNode } from '@ast-grep/napi';
import type { Span } from './source-file';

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

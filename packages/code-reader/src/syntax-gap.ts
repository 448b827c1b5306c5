import type { SgNode } from '@ast-grep/napi';
import type { Gap } from './api';

const errorKind = 0xffff;
/** The parser mends an unclosed bracket with a token that has no text, and reports no error for it. */
const inventedToken = { rule: { regex: '^$' } };

export const firstFault = (root: SgNode) => root.find(errorKind);

/** A gap where the file does not parse. The slow search for invented tokens is for unpaired brackets. */
export function syntaxGap(file: string, root: SgNode, bracketsPair = true): Gap[] {
  const fault = firstFault(root) ?? (bracketsPair ? null : root.find(inventedToken));
  if (!fault) return [];
  return [
    { file, reason: `It does not parse at line ${fault.range().start.line + 1}, so names may be missing.` },
  ];
}

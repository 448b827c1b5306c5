// Assignments, calls and imports.
import type { SgNode } from '@ast-grep/napi';
import type { Assignment, Context, Import, Statement } from './statements';

export const lineOf = (node: SgNode) => node.range().start.line + 1;

/** The names in `a`, `self.a` or `a, (b, *c)`. */
function targets(node: SgNode | null): SgNode[] {
  const kind = node?.kind();
  if (!node || kind === 'subscript') return [];
  return kind === 'identifier' || kind === 'attribute' ? [node] : node.namedChildren().flatMap(targets);
}

export const assigned = (target: SgNode | null, context: Context): Assignment[] =>
  targets(target).map((node) => ({ type: 'assign', context, name: node.text(), line: lineOf(node) }));

/** `name(…)`, `name += value`, and `name: type = value` where no `=` or string can confuse the parts. */
const commonShapes =
  /^([\w.]+)(?: ?(\([^]*\))$| ?\+= ?([^]+)|(?:: ([^="'#]+?))?(?:$| = (?![\w.,()[\] ]* =[^=])([^]+)))/;

export function readExpression(statement: SgNode, text: string, context: Context): Statement[] {
  const [, name, given, added, annotation, value] = commonShapes.exec(text) ?? [];
  if (!name) return readAssignment(statement.child(0), context);
  const line = lineOf(statement);
  if (annotation ?? value) return [{ type: 'assign', context, name, line, annotation, value }];
  return given || added
    ? [{ type: given ? 'call' : 'add', context, name, line, value: given ?? added ?? '' }]
    : [];
}

function readAssignment(node: SgNode | null, context: Context): Statement[] {
  const names: Assignment[][] = [];
  const annotation = node?.field('type')?.text();
  let value = node;
  for (; value?.kind() === 'assignment'; value = value.field('right'))
    names.push(assigned(value.field('left'), context));
  return names.flatMap((unpacked): Assignment[] =>
    unpacked.length === 1
      ? unpacked.map((one) => ({ ...one, annotation, value: value?.text() }))
      : unpacked.map((one) => ({ ...one, partOf: value?.text() })),
  );
}

export function readImport(node: SgNode, context: Context): Import[] {
  const text = node.text();
  const [head = '', source] = /^(?:from\b([^]*?))?\bimport\b/.exec(text) ?? [];
  const from = source?.replace(/[\s\\]/g, '');
  const imports: Import[] = [];
  let line = lineOf(node) + head.split('\n').length - 1;
  for (const [all, path, alias] of text
    .slice(head.length)
    .matchAll(/#.*|\n|([^\s\\,()#]+)(?: +as +([^\s\\,()#]+))?/g)) {
    if (all === '\n') line++;
    if (!path) continue;
    const top = path.split('.', 1)[0] ?? '';
    const [name, imported, explicit] = [alias ?? top, from && path, alias === path];
    imports.push({
      type: 'import',
      context,
      name,
      line,
      from: from ?? (alias ? path : top),
      imported,
      explicit,
    });
  }
  return imports;
}

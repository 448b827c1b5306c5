import { visitorKeys, type Node, type Program } from 'oxc-parser';

/** A node, and the way to it from the top. */
export interface Visit {
  node: Node;
  parent?: Visit;
  /** The parent's field that holds it. */
  key: string;
}

/**
 * Visits, in source order, only the nodes whose text holds one of these words, which spares most of a tree.
 * It does not recurse, as generated code can chain thousands of operators. `enter` returns whether to go deeper.
 */
export function walkTo(
  words: RegExp,
  text: string,
  program: Program,
  enter: (visit: Visit) => boolean,
): void {
  const before = new Uint32Array(text.length + 1);
  let [count, from] = [0, 0];
  for (const { index } of text.matchAll(words)) {
    before.fill(count++, from, index + 1);
    from = index + 1;
  }
  before.fill(count, from);
  // Decorators can lie before the span of what they decorate, and of its export.
  const holdsWord = (node: Node) =>
    before[node.start] !== before[node.end] ||
    Boolean(('decorators' in node && node.decorators?.length) || 'declaration' in node);

  const pending: Visit[] = [{ node: program, key: '' }];
  for (let parent = pending.pop(); parent; parent = pending.pop()) {
    if (!enter(parent)) continue;
    const fields = parent.node as unknown as Record<string, Node | (Node | null)[] | null>;
    const children: Visit[] = [];
    for (const key of visitorKeys[parent.node.type] ?? []) {
      const value = fields[key];
      for (const node of Array.isArray(value) ? value : [value]) {
        if (node && holdsWord(node)) children.push({ node, parent, key });
      }
    }
    for (const child of children.reverse()) pending.push(child);
  }
}

export const nameOf = (node: Node) =>
  'name' in node ? String(node.name) : 'value' in node ? String(node.value) : '';

/** The fixed name after a dot or before a colon. */
export function keyOf(node: Node): string | undefined {
  const key =
    'property' in node ? node.property : 'key' in node ? node.key : 'right' in node ? node.right : null;
  const isComputed = 'computed' in node && node.computed;
  return key && (key.type === 'Literal' || !isComputed) ? nameOf(key) : undefined;
}

/** The name that is taken from this node, as `b` is from `a` in `a.b`. */
export const memberOf = ({ key, parent }: Visit) =>
  parent && (key === 'object' || (key === 'left' && parent.node.type === 'TSQualifiedName'))
    ? keyOf(parent.node)
    : undefined;

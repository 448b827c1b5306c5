import { once } from '@skf/core/once';
import type { SgNode } from '@ast-grep/napi';
import { loadAstGrep } from '../ast-grep';
import { dottedNames } from './dotted-names';
import { blankOut, lineFinder, type Export, type Import, type SourceFile } from './source-file';
import { findKinds, lineOf, spanOf, treeOf } from './syntax-nodes';

export async function readFile(text: string, path: string): Promise<SourceFile> {
  const astGrep = await loadAstGrep();
  const root = once(() => treeOf(astGrep, 'rust', path, text));
  const imports = once(() => importsIn(root(), text));
  return {
    language: 'rust',
    unparsed: false,
    modules: imports,
    imports,
    exports: once(() => exportsIn(root())),
    comments: () => findKinds(root(), 'line_comment', 'block_comment').map(spanOf),
  };
}

interface Leaf {
  path: string[];
  local: string;
  node: SgNode;
}

/** `a::{b, c as d}` is the leaves `a::b` and `a::c`. */
function leavesOf(node: SgNode | null, prefix: string[] = []): Leaf[] {
  if (!node || /comment$/.test(String(node.kind()))) return [];
  const extended = (part: SgNode | null) => [...prefix, ...(part?.text().match(/[\w*]+/g) ?? [])];
  if (node.kind() === 'use_list')
    return node.children().flatMap((child) => (child.isNamed() ? leavesOf(child, prefix) : []));
  if (node.kind() === 'scoped_use_list') return leavesOf(node.field('list'), extended(node.field('path')));
  const alias = node.field('alias');
  const written = extended(
    node.kind() === 'extern_crate_declaration' ? node.field('name') : alias ? node.field('path') : node,
  );
  const path = written.filter((part, index) => index === 0 || part !== 'self');
  return [{ path, local: alias?.text() ?? path.at(-1) ?? '', node }];
}

const isPublic = (item: SgNode) => item.child(0)?.text() === 'pub';

/** Paths are read from the text, as the tree leaves what is inside a macro call or attribute unparsed. */
function importsIn(root: SgNode, text: string): Import[] {
  const lineAt = lineFinder(text);
  const imports: Import[] = [];
  const found = (path: string[], line: number) => {
    const name = path.length > 1 ? (path.at(-1) ?? '') : '*';
    const module = (path.length > 1 ? path.slice(0, -1) : path).join('::');
    const from: Import = { module, line, names: [name], uses: [] };
    imports.push(from);
    return { from, name };
  };
  const bound = new Map<string, ReturnType<typeof found>>();
  const declarations = findKinds(root, 'use_declaration', 'extern_crate_declaration');
  for (const declaration of declarations) {
    for (const { path, local, node } of leavesOf(declaration.field('argument') ?? declaration)) {
      // `use io::Read` after `use std::io` continues that path.
      const outer = path.length > 1 ? bound.get(path[0] ?? '') : undefined;
      const start =
        outer && outer.name !== '*' ? [...outer.from.module.split('::'), outer.name] : path.slice(0, 1);
      const binding = found([...start, ...path.slice(1)], lineOf(node));
      if (isPublic(declaration)) binding.from.uses.push({ line: binding.from.line, name: binding.name });
      bound.set(local, binding);
    }
  }
  const inert = findKinds(
    root,
    'line_comment',
    'block_comment',
    'string_literal',
    'raw_string_literal',
    'char_literal',
  );
  const code = blankOut(text, [...inert, ...declarations].map(spanOf));
  for (const { parts, start, end } of dottedNames(code, '::')) {
    const [first = '', member] = parts;
    const line = lineAt(start);
    const imported = bound.get(first);
    const isPath = parts.length > 1;
    // Alone, a lower-case name is a variable or a field unless it is called.
    const isItem = isPath || /^[A-Z]/.test(first) || /^(!(?!=)|\(|::<|\])/.test(code.slice(end, end + 3));
    if (imported && isItem && !/\bfn $/.test(code.slice(Math.max(0, start - 4), start)))
      imported.from.uses.push({ line, name: imported.name, member });
    else if (isPath && /^[a-z_]/.test(first)) {
      const { from, name } = found(parts, line);
      from.uses.push({ line, name });
    }
  }
  return imports;
}

function exportsIn(root: SgNode): Export[] {
  const items = root
    .findAll({ rule: { kind: 'visibility_modifier', regex: '^pub$' } })
    .flatMap((pub) => pub.parent() ?? []);
  const macros = root.findAll({
    rule: {
      kind: 'macro_definition',
      follows: { kind: 'attribute_item', regex: 'macro_export', stopBy: { not: { regex: '^(#|//)' } } },
    },
  });
  return [...items, ...macros].flatMap((item) => {
    if (item.kind() === 'use_declaration')
      return leavesOf(item.field('argument')).map(({ path, local, node }) => ({
        name: local,
        line: lineOf(node),
        passedOn: path.at(-1) === local,
      }));
    const name = item.kind() === 'field_declaration' ? null : item.field('name');
    return name ? [{ name: name.text(), line: lineOf(name) }] : [];
  });
}

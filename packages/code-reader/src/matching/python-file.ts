import { once } from '@skf/core/once';
import type { Rule, SgNode } from '@ast-grep/napi';
import { loadAstGrep } from '../ast-grep';
import { dottedNames } from './dotted-names';
import { type Export, type Import, type SourceFile } from './source-file';
import { findKinds, isField, lineOf, spanOf, treeOf } from './syntax-nodes';

export async function readFile(text: string, path: string): Promise<SourceFile> {
  const astGrep = await loadAstGrep();
  const root = once(() => treeOf(astGrep, 'python', path, text));
  const imports = once(() => importsIn(root()));
  const docstrings = () =>
    root().findAll({ rule: { kind: 'string', inside: { kind: 'expression_statement' } } });
  return {
    language: 'python',
    unparsed: false,
    modules: imports,
    imports,
    exports: once(() => exportsIn(root())),
    comments: () => [...findKinds(root(), 'comment'), ...docstrings()].map(spanOf),
  };
}

interface Binding {
  from: Import;
  name: string;
  /** What follows the local name in `import a.b.c`, which binds only `a`. */
  rest: string[];
}

function importsIn(root: SgNode): Import[] {
  const imports: Import[] = [];
  const bound = new Map<string, Binding[]>();
  const found = (module: string, at: SgNode) => {
    const entry: Import = { module, line: lineOf(at), names: [], uses: [] };
    imports.push(entry);
    return entry;
  };
  for (const statement of findKinds(root, 'import_statement', 'import_from_statement')) {
    const source = statement.field('module_name');
    const shared = source && found(source.text(), statement);
    for (const item of statement.fieldChildren('name')) {
      const written = (item.field('name') ?? item).text();
      const [local = '', ...rest] = (item.field('alias')?.text() ?? written).split('.');
      const binding = { from: shared ?? found(written, item), name: shared ? written : '*', rest };
      binding.from.names.push(binding.name);
      bound.set(local, [...(bound.get(local) ?? []), binding]);
    }
  }
  const loader = { field: 'function', regex: '^(importlib\\.)?import_module$|^__import__$' };
  for (const call of root.findAll({ rule: { kind: 'call', has: loader } })) {
    const module = /^\(\s*f?['"]([^'"]+)/.exec(call.field('arguments')?.text() ?? '')?.[1];
    if (module) found(module.replace(/\{.*?\}/g, '*'), call);
  }
  if (bound.size === 0) return imports;

  const use = ([local = '', ...chain]: string[], at: SgNode) => {
    const candidates = (bound.get(local) ?? []).toSorted((a, b) => b.rest.length - a.rest.length);
    const binding = candidates.find(({ rest }) => rest.every((part, index) => chain[index] === part));
    binding?.from.uses.push({ line: lineOf(at), name: binding.name, member: chain[binding.rest.length] });
  };
  const mentions = root.findAll({
    rule: { kind: 'identifier', regex: `^(${[...bound.keys()].join('|')})$` },
  });
  const localKey = (scope: SgNode, name: SgNode) => `${scope.id()} ${name.text()}`;
  const locals = new Set(
    mentions.filter(isAssigned).flatMap((name) =>
      scopesOf(name)
        .slice(0, 1)
        .map((scope) => localKey(scope, name)),
    ),
  );
  for (const name of mentions.filter(isReference)) {
    if (locals.size > 0 && scopesOf(name).some((scope) => locals.has(localKey(scope, name)))) continue;
    use([name.text(), ...attributesAfter(name)], name);
  }
  for (const quoted of root.findAll({ rule: quotedType })) {
    for (const { parts } of dottedNames(quoted.text(), '.')) use(parts, quoted);
  }
  return imports;
}

/** A type in quotes, in an annotation or a cast, is the same use as one without. */
const quotedType: Rule = {
  kind: 'string_content',
  not: {
    inside: {
      regex: '^(\\w+\\.)?Literal\\[',
      any: [{ kind: 'subscript' }, { kind: 'generic_type' }],
      stopBy: 'end',
    },
  },
  any: [
    { inside: { kind: 'type', stopBy: 'end' } },
    {
      inside: {
        nthChild: 1,
        inside: { inside: { kind: 'call', has: { field: 'function', regex: '\\bcast$' } } },
      },
    },
  ],
};

const scopesOf = (node: SgNode) =>
  node
    .ancestors()
    .filter((outer) =>
      /^(function_definition|lambda|generator_expression)$|_comprehension$/.test(String(outer.kind())),
    );

const isAssigned = (name: SgNode) =>
  /^((lambda_)?parameters|typed_parameter|(list|dictionary)_splat_pattern|(tuple|list)_pattern|pattern_list|as_pattern_target)$/.test(
    String(name.parent()?.kind()),
  ) ||
  isField(name, 'left', /^(assignment|for_statement|for_in_clause)$/) ||
  isField(name, 'name', /default_parameter$/);

const isReference = (name: SgNode) =>
  !/^(dotted_name|aliased_import)$/.test(String(name.parent()?.kind())) &&
  !isAssigned(name) &&
  !isField(name, 'attribute', /^attribute$/) &&
  !isField(name, 'name', /^keyword_argument$|_definition$/);

function attributesAfter(name: SgNode): string[] {
  const chain: string[] = [];
  for (let outer = name.parent(); outer?.kind() === 'attribute'; outer = outer.parent())
    chain.push(outer.field('attribute')?.text() ?? '');
  return chain;
}

/** What the module declares outside any function or class, without an underscore. */
function exportsIn(root: SgNode): Export[] {
  const definitions = [{ kind: 'function_definition' }, { kind: 'class_definition' }];
  const declared = root.findAll({
    rule: {
      any: [...definitions, { kind: 'assignment' }],
      not: { inside: { any: definitions, stopBy: 'end' } },
    },
  });
  return declared.flatMap((node) => {
    const name = (node.field('name') ?? node.field('left'))?.text() ?? '';
    return /^[a-z]\w*$/i.test(name) ? [{ name, line: lineOf(node) }] : [];
  });
}

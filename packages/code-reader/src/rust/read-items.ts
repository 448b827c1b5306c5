import type { SgNode } from '@ast-grep/napi';
import type { Kind } from '../api';
import { readAttributes } from './attributes';
import type { Body, Common, Item } from './items';
import { lineEndsIn, type Passage } from './lexing';
import { armsOf } from './macro-rules';
import { useTree } from './use-tree';

interface Place {
  locate: Passage['locate'];
  /** What the outline cut out. */
  cut: string[];
  /** Gains the rows where an item was lost. Syntax that the parser skips within an item loses nothing. */
  faults: number[];
  /** The attributes that a wrapping macro or `extern` block puts on each item. */
  inherited: string[];
}

const kinds: Record<string, Kind> = {
  function_item: 'function',
  function_signature_item: 'function',
  struct_item: 'struct',
  union_item: 'struct',
  enum_item: 'enum',
  trait_item: 'trait',
  type_item: 'type',
  associated_type: 'type',
  const_item: 'variable',
  static_item: 'variable',
  field_declaration: 'property',
  enum_variant: 'variant',
};

/** Most items are of no account to an API, and their first word is enough to pass them over. */
const passedOver = {
  inModule: /^(pub\s*\([^)]*\)\s*)?(const|static|fn|async|unsafe fn)\b/,
  inTraitImpl: /^(?!type\b)/,
};

export function readBody(
  parent: SgNode | null,
  place: Place,
  skipped: RegExp | false = passedOver.inModule,
): Body {
  const body: Body = { items: [], inner: [] };
  let outer: string[] = [];
  /** A derive macro's name stands in its attribute. */
  let derive: SgNode | undefined;
  for (const node of parent?.namedChildren() ?? []) {
    const [kind, text] = [String(node.kind()), node.text()];
    if (kind === 'block_comment' || kind.endsWith('attribute_item')) {
      const source = kind === 'block_comment' ? (place.cut[parseInt(text.slice(2))] ?? '') : text;
      for (const one of source.startsWith('//') ? source.split(/\n\s*/) : [source])
        (/^(#\s*|\/[/*])!/.test(one) ? body.inner : outer).push(one);
      if (/^#\s*\[\s*proc_macro_derive\b/.test(text)) derive = node;
      continue;
    }
    const inner = kind === 'expression_statement' ? node.child(0) : node;
    const items =
      skipped && skipped.test(text) && kind !== 'ERROR'
        ? []
        : readItem(inner ?? node, text, [...place.inherited, ...outer], place);
    for (const item of items)
      body.items.push(derive ? { ...item, ...place.locate(derive.range().start.line) } : item);
    [outer, derive] = [[], undefined];
  }
  return body;
}

function readItem(node: SgNode, text: string, sources: string[], place: Place): Item[] {
  const attributes = readAttributes(sources);
  if (!attributes.condition) return [];
  const at = (part: SgNode | null) => place.locate((part ?? node).range().start.line);
  const field = (name: string) => node.field(name)?.text();
  const inside = (skipped?: RegExp | false, inherited: string[] = []) =>
    readBody(node.field('body'), { ...place, inherited }, skipped);
  const visibility = !/^pub\b/.test(text) ? 'private' : /^pub\s*\(/.test(text) ? 'crate' : 'pub';
  const nameNode = node.field('name');
  const name = nameNode?.text().replace(/^r#/, '') ?? '';
  const common = { attributes, visibility, name, ...at(nameNode ?? node.field('trait')) } as const;
  const nodeKind = String(node.kind());
  switch (nodeKind) {
    case 'mod_item':
      return [{ ...common, type: 'mod', body: node.field('body') ? inside() : undefined }];
    case 'use_declaration':
      return useTree(node.field('argument')).map(({ leaf, ...path }) => ({
        ...common,
        ...path,
        ...at(leaf),
        type: 'use',
      }));
    case 'extern_crate_declaration': {
      const path = name === 'self' ? ['crate'] : ['::', name];
      return [{ ...common, type: 'use', path, name: field('alias') ?? name, isCrate: true }];
    }
    case 'impl_item': {
      const header = text.slice(0, text.length - (field('body')?.length ?? 0));
      const [self = '', trait, generics = ''] = ['type', 'trait', 'type_parameters'].map(field);
      return [
        {
          ...common,
          type: 'impl',
          header,
          self,
          trait,
          generics,
          members: inside(trait ? passedOver.inTraitImpl : undefined).items,
        },
      ];
    }
    case 'macro_invocation':
      return readMacro(
        place.cut[parseInt(text.slice('m!{'.length))] ?? '',
        node.range().start.line,
        sources,
        common,
        place,
      );
    case 'foreign_mod_item':
      return inside(
        undefined,
        sources.filter((source) => source[0] === '#'),
      ).items.map((item) => {
        if (item.type !== 'named' || item.kind !== 'function') return item;
        return { ...item, header: item.header.replace(/^(pub )?(unsafe )?([^]*);$/, 'unsafe $3') };
      });
    case 'ERROR':
      if (text !== 'default') place.faults.push(node.range().start.line);
      return readBody(node, place).items;
  }
  const kind = kinds[nodeKind];
  if (!/^(empty_statement|string_literal|shebang)$/.test(nodeKind) && !kind)
    place.faults.push(node.range().start.line);
  if (!kind || !name) return [];
  const hasMembers = /^(struct|enum|trait)$/.test(kind) && field('body')?.startsWith('{');
  return [
    {
      ...common,
      type: 'named',
      kind,
      header: headerOf(node, text, kind),
      members: hasMembers ? inside(false).items : [],
    },
  ];
}

function readMacro(
  source: string,
  row: number,
  sources: string[],
  common: Common,
  { locate }: Place,
): Item[] {
  const [start, path = '', defined] = /^([^!]*)!\s*(?:r#)?(\w+)?\s*./.exec(source) ?? [];
  if (!start) return [];
  const firstRow = row + lineEndsIn(start).length;
  const input = { text: source.slice(start.length, -1), locate: (more: number) => locate(firstRow + more) };
  if (defined)
    return [
      {
        ...common,
        ...locate(row + lineEndsIn(start.slice(0, start.lastIndexOf(defined))).length),
        type: 'named',
        kind: 'macro',
        name: defined,
        header: '',
        members: [],
        arms: armsOf(input),
      },
    ];
  const [name = '', ...before] = path
    .split('::')
    .map((segment) => segment.trim())
    .reverse();
  const inherited = sources.filter((one) => /^#\s*\[\s*(cfg\b|doc\s*\(\s*hidden)/.test(one));
  return [{ ...common, type: 'call', name, from: before.at(-1), input, inherited }];
}

function headerOf(node: SgNode, text: string, kind: Kind): string {
  const [body, value] = [node.field('body'), node.field('value')?.text()];
  const bodyText = body?.text() ?? '';
  if (value !== undefined) {
    const isLiteral = value.length <= 80 && /^-?([\d.]\w*\.?\w*|true|false|b?["'].*["'])$/.test(value);
    return isLiteral ? text.replace(/;$/, '') : text.slice(0, text.lastIndexOf(value)).replace(/=\s*$/, '');
  }
  if (kind === 'variant') return text;
  if (kind === 'struct' && body && bodyText[0] === '(')
    return text.replace(bodyText, () => tupleFields(body)).replace(/;$/, '');
  // A trait's function that has no body is one that implementers must write, so it keeps its semicolon.
  return body ? text.slice(0, -bodyText.length) : kind === 'function' ? text : text.replace(/;$/, '');
}

/** A private field is `_`: its type is no part of the API. */
function tupleFields(list: SgNode): string {
  const fields = list
    .fieldChildren('type')
    .map((type) => (type.prev()?.text() === 'pub' ? type.text() : '_'));
  return `(${fields.join(', ')})`;
}

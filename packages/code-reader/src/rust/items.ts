// The items of a file, an `impl` or a macro call, as plain data.
import type { SgNode } from '@ast-grep/napi';
import type { Kind } from '../api';
import { readAttributes, type Attributes } from './attributes';
import { readMacroRules, type MacroRules } from './macros';
import { tokensOf } from './signature';
import { useTree, type UsePath } from './use-tree';

export interface Place {
  file: string;
  /** How many lines of the file come before the text that was parsed. */
  offset: number;
  /** The attributes that a wrapping macro or `extern` block puts on each item. */
  inherited: string[];
}

interface Common {
  file: string;
  line: number;
  attributes: Attributes;
  /** `pub(crate)` and the like are `crate`. */
  visibility: 'pub' | 'crate' | 'private';
}
export interface Named extends Common {
  type: 'named';
  name: string;
  kind: Kind;
  /** Its source up to its body. */
  header: string;
  members: Item[];
  rules?: MacroRules;
}
export interface Mod extends Common {
  type: 'mod';
  name: string;
  /** Absent where its items are in a file of their own. */
  body?: Body;
}
export interface Use extends Common, UsePath {
  type: 'use';
}
export interface Impl extends Common {
  type: 'impl';
  header: string;
  self: string;
  trait?: string;
  generics: string;
  members: Item[];
}
export interface MacroCall extends Common {
  type: 'call';
  name: string;
  /** Between its brackets. */
  input: string;
  place: Place;
}
export type Item = Named | Mod | Use | Impl | MacroCall;

export interface Body {
  items: Item[];
  /** The source of its `#![…]` and `//!`. */
  inner: string[];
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
  macro_definition: 'macro',
};

export function readBody(parent: SgNode | null, place: Place): Body {
  const body: Body = { items: [], inner: [] };
  let outer: string[] = [];
  for (const node of parent?.namedChildren() ?? []) {
    const kind = String(node.kind());
    const text = node.text();
    if (/(comment|attribute_item)$/.test(kind)) (/^(#|\/[/*])!/.test(text) ? body.inner : outer).push(text);
    else {
      const sources = [...place.inherited, ...outer];
      outer = [];
      for (const item of readItem(
        kind === 'expression_statement' ? (node.child(0) ?? node) : node,
        text,
        sources,
        place,
      ))
        body.items.push(item);
    }
  }
  return body;
}

function readItem(node: SgNode, text: string, sources: string[], place: Place): Item[] {
  const attributes = readAttributes(sources);
  if (!attributes.condition) return [];
  const { file, offset } = place;
  const lineOf = (part: SgNode | null) => offset + (part ?? node).range().start.line + 1;
  const field = (name: string) => node.field(name)?.text();
  const inside = () => readBody(node.field('body'), { ...place, inherited: [] });
  const visibility = !/^pub\b/.test(text) ? 'private' : /^pub\s*\(/.test(text) ? 'crate' : 'pub';
  const common = { file, attributes, visibility } as const;
  const kind = String(node.kind());
  const named = { name: field('name')?.replace(/^r#/, '') ?? '', line: lineOf(node.field('name')) };
  switch (kind) {
    case 'mod_item':
      return [{ ...common, ...named, type: 'mod', body: node.field('body') ? inside() : undefined }];
    case 'use_declaration':
      return useTree(node.field('argument')).map(({ node: leaf, ...path }) => ({
        ...common,
        ...path,
        type: 'use',
        line: lineOf(leaf),
      }));
    case 'extern_crate_declaration':
      return [
        {
          ...common,
          ...named,
          type: 'use',
          path: named.name === 'self' ? ['crate'] : ['::', named.name],
          name: field('alias') ?? named.name,
          isCrate: true,
        },
      ];
    case 'impl_item': {
      const header = text.slice(0, text.length - (field('body')?.length ?? 0));
      const [self = '', trait, generics = ''] = ['type', 'trait', 'type_parameters'].map(field);
      return [
        {
          ...common,
          type: 'impl',
          line: lineOf(node.field('trait')),
          header,
          self,
          trait,
          generics,
          members: inside().items,
        },
      ];
    }
    case 'macro_invocation': {
      const tree = node.namedChildren().at(-1) ?? node;
      const name = field('macro')?.split('::').at(-1) ?? '';
      const within = {
        file,
        offset: lineOf(tree) - 1,
        inherited: sources.filter((source) => /^#\[(cfg\b|doc\(hidden)/.test(source)),
      };
      return [
        { ...common, type: 'call', line: named.line, name, input: tree.text().slice(1, -1), place: within },
      ];
    }
    case 'foreign_mod_item':
      return readBody(node.field('body'), {
        ...place,
        inherited: sources.filter((source) => source[0] === '#'),
      }).items.map((item) =>
        item.type === 'named' && item.kind === 'function'
          ? { ...item, header: item.header.replace(/^(pub )?(unsafe )?/, 'unsafe extern "C" ') }
          : item,
      );
    case 'ERROR':
      return readBody(node, place).items;
  }
  const itemKind = kinds[kind];
  if (!itemKind || !named.name) return [];
  const hasMembers = /^(struct|enum|trait)$/.test(itemKind) && field('body')?.startsWith('{');
  return [
    {
      ...common,
      ...named,
      type: 'named',
      kind: itemKind,
      header: headerOf(node, text, itemKind),
      members: hasMembers ? inside().items : [],
      rules: itemKind === 'macro' ? readMacroRules(node) : undefined,
    },
  ];
}

function headerOf(node: SgNode, text: string, kind: Kind): string {
  if (kind === 'macro') return '';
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
    .map((type) => (tokensOf(type.prev()?.text() ?? '').join() === 'pub' ? type.text() : '_'));
  return `(${fields.join(', ')})`;
}

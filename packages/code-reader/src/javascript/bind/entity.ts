// What binding a file gives: named things, the scopes that hold them, and references between them.
import type { Class, Node, TSType } from 'oxc-parser';
import type { Callable } from './syntax';
import type { SourceFile } from '../package/source-file';

/** A dotted name, which starts in a scope or, with `from`, at a module. */
export interface Reference {
  scope: Scope;
  from?: string;
  path: string[];
}

/** What a declaring node amounts to. */
export interface Shape {
  callable?: Callable;
  class?: Class;
  /** As annotated, or as far as the value's syntax tells. */
  type?: TSType;
  value?: Node;
}

/** One place where a thing is declared. Overloads and merged declarations are parts of one entity. */
export interface Part {
  node: Node;
  scope: Scope;
  nameAt: number;
  /** The start of the statement or member, which its doc comment precedes. */
  docAt: number;
  /** `let`, where it is not a constant. */
  keyword?: string;
  isStatic?: boolean;
  /** For a destructured name, the property that it takes. */
  sameAs?: Reference;
  /** For a member, the part that holds it. */
  owner?: Part;
  /** Kept by `shapeOf`. */
  shape?: Shape;
}

export interface Entity {
  name: string;
  parts: Part[];
  /** An import or re-export: what it stands for, and where it is written. */
  alias?: { target: Reference; part: Part };
  /** Where it gets its name, when its own declaration does not hold that. */
  namedAt?: Part;
  isMember?: boolean;
  /** Members assigned from outside, as in `a.b = …` and `A.prototype.b = …`. */
  assignedMembers?: { name: string; part: Part }[];
  /** Bases given by a call such as `inherits(A, B)`. */
  assignedBases?: Reference[];
  /** For a module or namespace. */
  contents?: Contents;
}

export interface Contents {
  exports: Map<string, Entity>;
  stars: Reference[];
  /** The value of `export =` or `module.exports =`. */
  whole?: Entity;
}

export interface Scope {
  file: SourceFile;
  parent?: Scope;
  isFunctionBody?: boolean;
  locals: Map<string, Entity>;
  contents: Contents;
}

export const emptyContents = (): Contents => ({ exports: new Map(), stars: [] });

export const innerScope = (parent: Scope, contents: Contents): Scope => ({
  file: parent.file,
  parent,
  locals: new Map(),
  contents,
});

export const partAt = (scope: Scope, node: Node, name: Node = node, statement: Node = node): Part => ({
  node,
  scope,
  nameAt: name.start,
  docAt: statement.start,
});

export const aliasOf = (name: string, target: Reference, part: Part): Entity => ({
  name,
  parts: [],
  alias: { target, part },
});

/** Bundlers number the names that collide (`Options$1`), and the numbers shift between releases. */
export const withoutBundlerSuffix = (name: string) =>
  name.includes('$') ? name.replace(/(?<=\w)\$\d+$/, '') : name;

export function localIn(start: Scope, name: string): Entity | undefined {
  let scope: Scope | undefined = start;
  while (scope && !scope.locals.has(name)) scope = scope.parent;
  return scope?.locals.get(name);
}

export const isTypeOnly = ({ node }: Part) =>
  node.type === 'TSInterfaceDeclaration' || node.type === 'TSTypeAliasDeclaration';

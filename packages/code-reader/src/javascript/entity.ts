// What binding a file gives: named things, the scopes that hold them, and references between them.
import type { Node } from 'oxc-parser';
import type { SourceFile } from './source-file';

/** A dotted name, which starts in a scope or, with `from`, at a module. */
export interface Reference {
  scope: Scope;
  from?: string;
  path: string[];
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
}

export interface Entity {
  name: string;
  parts: Part[];
  /** An import or re-export: what it stands for, and where it is written. */
  alias?: { target: Reference; part: Part };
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

// The items of a file, an `impl` or a macro's output, as plain data.
import type { Kind } from '../api';
import type { Attributes } from './attributes';
import type { Passage } from './lexing';
import type { Arm } from './macro-rules';
import type { UsePath } from './use-tree';

export interface Common {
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
  arms?: Arm[];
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
  /** The first segment, where it is called by a path. */
  from?: string;
  input: Passage;
  /** Its attributes that hold for each item that it makes. */
  inherited: string[];
}
export type Item = Named | Mod | Use | Impl | MacroCall;

export interface Body {
  items: Item[];
  /** The source of its `#![…]` and `//!`. */
  inner: string[];
}

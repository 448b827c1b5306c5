// The statements of a module or class that bind names, as plain data, with `if`, `try` and `with` flattened.
import type { Condition } from '../conditions';

export interface Context {
  file: string;
  condition: Condition;
  /** Only type checkers see it: it is in a stub, or under `if TYPE_CHECKING`. */
  typing: boolean;
}
interface Named {
  context: Context;
  name: string;
  line: number;
  /** The source of its docstring. */
  doc?: string;
}
export interface Definition extends Named {
  type: 'def' | 'class';
  decorators: string[];
  /** Its source from its keyword up to its body. */
  header: string;
  /** For a function, only what the outline kept. */
  body: Statement[];
  /** The source of the body of `__getattr__`. */
  mentions?: string;
}
export interface Assignment extends Named {
  /** `name` may be dotted, as in `self.x`. */
  type: 'assign' | 'alias';
  annotation?: string;
  value?: string;
  /** Where it is one of several names that a value is unpacked into: that value. */
  partOf?: string;
}
export interface Import extends Named {
  type: 'import';
  from: string;
  /** Absent where the module itself is imported, and `*` for a star import. */
  imported?: string;
  /** Written `x as x`, which marks a re-export. */
  explicit?: boolean;
  /** Set for a name that `__getattr__` may serve. */
  lazy?: { deprecated?: string };
}
export interface Other extends Named {
  /** `name` is what is deleted, the callee, what is added to, or what is returned. */
  type: 'del' | 'call' | 'add' | 'return';
  value: string;
}
export type Statement = Definition | Assignment | Import | Other;

export interface Block {
  statements: Statement[];
  doc?: string;
}

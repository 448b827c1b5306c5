// The statements of a module or class that bind names, as plain data, with `if`, `try` and `with` flattened.
import type { SgNode } from '@ast-grep/napi';
import type { Condition } from '../conditions';
import { meaningOf, pythonLogic } from './branches';
import { oneLinePython } from './signature';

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
  /** From its keyword to its colon. */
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

const lineOf = (node: SgNode) => node.range().start.line + 1;
const isStringCode = (code: string) => /^[ru]?["']/i.test(code) && /["']$/.test(code);

export interface Block {
  statements: Statement[];
  doc?: string;
}

export function readBlock(block: SgNode | null | undefined, context: Context): Block {
  const read: Block = { statements: [] };
  let comment: string | undefined;
  let previous: Statement | 'start' | undefined = 'start';
  for (const node of block?.namedChildren() ?? []) {
    const kind = String(node.kind());
    const text = kind === 'comment' || kind === 'expression_statement' ? node.text() : '';
    if (kind === 'comment') {
      if (text.startsWith('#:')) comment = `${comment ?? ''}${text.replace(/^#: ?/, '')}\n`;
      continue;
    }
    if (isStringCode(text)) {
      if (previous === 'start') read.doc = text;
      else if (previous?.type === 'assign' || previous?.type === 'alias') previous.doc = text;
      previous = undefined;
      continue;
    }
    const statements = readers[kind]?.(node, context) ?? [];
    previous = statements.at(-1);
    if (comment && previous?.type === 'assign') previous.doc = JSON.stringify(comment);
    comment = undefined;
    for (const statement of statements) read.statements.push(statement);
  }
  return read;
}

const statementsOf = (block: SgNode | null | undefined, context: Context) =>
  readBlock(block, context).statements;
const blockIn = (clause: SgNode) => clause.namedChildren().find((child) => child.kind() === 'block');
const under = (context: Context, test: string) => ({ ...context, condition: [...context.condition, test] });

function readDefinition(node: SgNode, context: Context, decorators: string[] = []): Statement[] {
  const [name, body] = [node.field('name'), node.field('body')];
  if (!name) return [];
  const type = node.kind() === 'class_definition' ? 'class' : 'def';
  const parts = ['type_parameters', type === 'def' ? 'parameters' : 'superclasses'];
  const returns = type === 'def' && node.field('return_type')?.text();
  const keyword = type === 'def' && node.child(0)?.kind() === 'async' ? 'async def' : type;
  const text = name.text();
  const header = `${keyword} ${text}${parts.map((part) => node.field(part)?.text() ?? '').join('')}`;
  const { statements, doc } = readBlock(
    body,
    context.condition.length ? { ...context, condition: [] } : context,
  );
  return [
    {
      type,
      context,
      name: text,
      line: lineOf(name),
      decorators,
      header: returns ? `${header} -> ${returns}` : header,
      body: statements,
      mentions: text === '__getattr__' ? body?.text() : undefined,
      doc,
    },
  ];
}

/** The names in `a`, `self.a` or `a, (b, *c)`. */
function targets(node: SgNode | null): SgNode[] {
  const kind = node?.kind();
  if (!node || kind === 'subscript') return [];
  return kind === 'identifier' || kind === 'attribute' ? [node] : node.namedChildren().flatMap(targets);
}

const assigned = (target: SgNode | null, context: Context): Assignment[] =>
  targets(target).map((node) => ({ type: 'assign', context, name: node.text(), line: lineOf(node) }));

function readExpression(node: SgNode | null, context: Context): Statement[] {
  const kind = node?.kind();
  if (node && (kind === 'call' || kind === 'augmented_assignment')) {
    const [type, name, value] =
      kind === 'call' ? (['call', 'function', 'arguments'] as const) : (['add', 'left', 'right'] as const);
    const text = (field: string) => node.field(field)?.text() ?? '';
    return [{ type, context, name: text(name), value: text(value), line: lineOf(node) }];
  }
  const names: Assignment[][] = [];
  const annotation = kind === 'assignment' ? node?.field('type')?.text() : undefined;
  let value = node;
  for (; value?.kind() === 'assignment'; value = value.field('right'))
    names.push(assigned(value.field('left'), context));
  return names.flatMap((unpacked) =>
    unpacked.length === 1 ? unpacked.map((one) => ({ ...one, annotation, value: value?.text() })) : unpacked,
  );
}

function readImport(node: SgNode, context: Context): Statement[] {
  const from = node.field('module_name')?.text().replace(/\s/g, '');
  const names = node.fieldChildren('name');
  const line = lineOf(node);
  if (names.length === 0 && from) return [{ type: 'import', context, name: '*', line, from, imported: '*' }];
  return names.map((child) => {
    const [path = '', alias] = child.text().split(/[\s\\]+as[\s\\]+/);
    const top = path.split('.')[0] ?? '';
    const source = from ? { from, imported: path } : { from: alias ? path : top };
    return {
      type: 'import',
      context,
      name: alias ?? top,
      line: lineOf(child),
      explicit: alias === path,
      ...source,
    };
  });
}

function readIf(node: SgNode, context: Context): Statement[] {
  const statements: Statement[][] = [];
  const older: Statement[][] = [];
  let rest = context;
  for (const clause of [node, ...node.fieldChildren('alternative')]) {
    const test = oneLinePython(clause.field('condition')?.text() ?? 'True');
    const meaning = meaningOf(test);
    const read = (inner: Context) => statementsOf(clause.field('consequence') ?? clause.field('body'), inner);
    if (meaning === 'typing') statements.push(read({ ...rest, typing: true }));
    else if (meaning === true || meaning === 'runtime') {
      statements.push(read(rest));
      if (meaning === true) break;
      rest = { ...rest, typing: true };
    } else if (meaning) {
      (meaning === 'older' ? older : statements).push(read(under(rest, test)));
      rest = under(rest, pythonLogic.not(test));
    }
  }
  return [...statements, ...older.reverse()].flat();
}

function readTry(node: SgNode, context: Context): Statement[] {
  const clauses = node.namedChildren().filter((clause) => clause.kind() !== 'comment');
  return clauses.flatMap((clause) => {
    if (clause.kind() !== 'except_clause')
      return statementsOf(clause.kind() === 'block' ? clause : blockIn(clause), context);
    const caught = /^except\W*([\w.]*)/.exec(clause.text())?.[1];
    return statementsOf(blockIn(clause), under(context, `except ${caught || 'Exception'}`));
  });
}

const readers: Record<string, (node: SgNode, context: Context) => Statement[]> = {
  function_definition: readDefinition,
  class_definition: readDefinition,
  decorated_definition(node, context) {
    const children = node.namedChildren();
    const decorators = children.filter((child) => child.kind() === 'decorator').map((child) => child.text());
    return readDefinition(children.at(-1) ?? node, context, decorators);
  },
  expression_statement: (node, context) => readExpression(node.child(0), context),
  type_alias_statement(node, context) {
    const [, name = '', annotation, value] =
      /^type\s+([^\s=[]+)\s*(\[[^]*?\])?\s*=([^]*)/.exec(node.text()) ?? [];
    return [{ type: 'alias', context, name, line: lineOf(node), annotation, value }];
  },
  import_statement: readImport,
  import_from_statement: readImport,
  delete_statement: (node, context) =>
    assigned(node, context).map((target) => ({ ...target, type: 'del', value: '' })),
  return_statement: (node, context) => [
    { type: 'return', context, name: node.child(1)?.text() ?? '', value: '', line: lineOf(node) },
  ],
  if_statement: readIf,
  try_statement: readTry,
  for_statement: (node, context) => [
    ...assigned(node.field('left'), context),
    ...statementsOf(node.field('body'), context),
  ],
  while_statement: (node, context) => statementsOf(node.field('body'), context),
  with_statement: (node, context) => [
    ...(node.child(1)?.findAll({ rule: { kind: 'as_pattern_target' } }) ?? []).flatMap((target) =>
      assigned(target, context),
    ),
    ...statementsOf(node.field('body'), context),
  ],
  // What the parser could make out in a broken stretch.
  ERROR: statementsOf,
};

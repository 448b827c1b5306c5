// Each call into the syntax tree costs more than a pattern does, so a node's text is used where it is enough.
import type { SgNode } from '@ast-grep/napi';
import { meaningOf, pythonLogic } from './branches';
import { isStringCode, oneLinePython } from './signature';
import { assigned, lineOf, readExpression, readImport } from './simple-statements';
import type { Block, Context, Statement } from './statements';

/** `comment` holds the `#:` lines before the block, which the parser leaves outside it. */
export function readBlock(block: SgNode | null | undefined, context: Context, comment = ''): Block {
  const read: Block = { statements: [] };
  let previous: Statement | 'start' | undefined = 'start';
  for (const node of block?.namedChildren() ?? []) {
    const kind = String(node.kind());
    const text = kind === 'comment' || kind === 'expression_statement' ? node.text() : '';
    if (kind === 'comment') {
      if (text.startsWith('#:')) comment += `${text}\n`;
    } else if (isStringCode(text)) {
      if (previous === 'start') read.doc = text;
      else if (previous?.type === 'assign' || previous?.type === 'alias') previous.doc = text;
      previous = undefined;
    } else {
      const statements = text ? readExpression(node, text, context) : (readers[kind]?.(node, context) ?? []);
      previous = statements.at(-1);
      if (comment && previous?.type === 'assign')
        previous.doc = JSON.stringify(comment.replace(/^\s*#: ?/gm, ''));
      comment = '';
      for (const statement of statements) read.statements.push(statement);
    }
  }
  return read;
}

const statementsOf = (block: SgNode | null | undefined, context: Context) =>
  readBlock(block, context).statements;
const blockIn = (clause: SgNode) => clause.namedChildren().find((child) => child.kind() === 'block');
const under = (context: Context, test: string) => ({ ...context, condition: [...context.condition, test] });

function readDefinition(node: SgNode, context: Context, decorators: string[] = []): Statement[] {
  const [text, block] = [node.text(), node.field('body')];
  const [, keyword, name] = /^(?:async\s+)?(def|class)[\s\\]+([^\s([:]+)/.exec(text) ?? [];
  if (!name) return [];
  const source = block?.text() ?? '';
  const header = text.slice(0, text.length - source.length);
  // The outline has left most functions no more than this.
  const isBare = source === 'pass' || source === '...' || isStringCode(source);
  const { statements: body, doc } = isBare
    ? { statements: [], doc: source.length > 4 ? source : undefined }
    : readBlock(block, { ...context, condition: [] }, header.match(/^ *#:.*\n/gm)?.join(''));
  const type = keyword === 'def' ? 'def' : 'class';
  const mentions = name === '__getattr__' ? source : undefined;
  return [{ type, context, name, line: lineOf(node), decorators, header, body, mentions, doc }];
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

// Walks the code that runs when a file loads, for what it exports and attaches by assignment.
import type { CallExpression, Node } from 'oxc-parser';
import { Assignments } from './assignments';
import { bindParameters, bindStatement, isModuleSyntax, valueEntity } from './bind-module';
import { emptyContents, innerScope, localIn, type Entity, type Scope } from './entity';
import { applyHelperCall, convertedObject } from './helper-calls';
import { bindTypeDefinitions } from './jsdoc-definitions';
import {
  dotted,
  isFunction,
  keyOf,
  nestedStatements,
  stringOf,
  unwrapped,
  type Callable,
  type FunctionValue,
} from './syntax';

/** Binds a JavaScript file of either module system. */
export function bindScript(scope: Scope): void {
  const { file, contents } = scope;
  const isCommonJs = !file.statements.some(isModuleSyntax);
  const to = new Assignments(scope, new Set(isCommonJs ? ['exports', 'module.exports'] : []));
  bind(to, file.statements);
  bindTypeDefinitions(scope);
  // After `module.exports = fn`, the other exports are properties of fn.
  const whole = isCommonJs ? to.holder('module.exports') : undefined;
  if (whole?.parts.length && contents.exports.size > 0)
    whole.contents = { exports: contents.exports, stars: contents.stars };
}

/** For TypeScript source, which is bound already: `Menu.Item = Item` and the like. */
export const bindAssignedMembers = (scope: Scope) =>
  run(new Assignments(scope, new Set()), scope.file.statements);

const lastReturn = (body: Node) => nestedStatements(body).findLast((node) => node.type === 'ReturnStatement');

/** What a function builds and returns at its end. */
export function returnedEntity({ params, body }: Callable, outer: Scope): Entity | undefined {
  const value = body?.type === 'BlockStatement' ? lastReturn(body)?.argument : body;
  if (!body || !value) return undefined;
  const scope = { ...innerScope(outer, emptyContents()), isFunctionBody: true };
  bindParameters(scope, params);
  bind(new Assignments(scope, new Set()), nestedStatements(body));
  return valueEntity(scope, '', value, value);
}

function bind(to: Assignments, statements: Node[]): void {
  for (const statement of statements) bindStatement(to.scope, statement);
  run(to, statements);
}

function run(to: Assignments, statements: Node[]): void {
  for (const statement of statements) {
    if (statement.type === 'ExpressionStatement') evaluate(to, statement.expression, statement);
    else if (statement.type === 'VariableDeclaration') {
      for (const { id, init } of statement.declarations)
        if (init && (init.type === 'AssignmentExpression' || to.isExports(init)))
          assign(to, init, statement, id);
    } else if (/^(If|Block|Try)Statement$/.test(statement.type) && !to.scope.file.isTyped) {
      // The last assignment wins. It should be the development build's, which is the one with readable names.
      const isDevelopmentFirst =
        statement.type === 'IfStatement' && /!==? *.production/.test(to.scope.file.textOf(statement.test));
      const branches = nestedStatements(statement);
      bind(to, isDevelopmentFirst ? branches.toReversed() : branches);
    }
  }
}

function evaluate(to: Assignments, node: Node, statement: Node): void {
  const each = (nodes: Node[]) => nodes.forEach((inner) => evaluate(to, inner, statement));
  if (node.type === 'AssignmentExpression') assign(to, node, statement);
  else if (node.type === 'CallExpression') call(to, node, statement);
  else if (node.type === 'SequenceExpression') each(node.expressions);
  else if (node.type === 'ConditionalExpression') each([node.consequent, node.alternate]);
  else if (node.type === 'UnaryExpression') each([node.argument]);
  // `0 && (module.exports = { … })` never runs: it is a hint for Node's own lexer.
  else if (node.type === 'LogicalExpression' && node.left.type !== 'Literal') each([node.right]);
}

const isPlaceholder = (node: Node) =>
  (node.type === 'UnaryExpression' && node.operator === 'void') || dotted(node) === 'undefined';

/** `a = b.c = value`, which may also be the initial value of `variable`. */
function assign(to: Assignments, node: Node, statement: Node, variable?: Node): void {
  const targets: Node[] = [];
  for (; node.type === 'AssignmentExpression' && node.operator === '='; node = node.right)
    targets.push(node.left);
  if (isPlaceholder(node)) return;
  const local = [variable, ...targets].find(
    (target) => target?.type === 'Identifier' && localIn(to.scope, target.name) && !to.isExports(target),
  );
  const becomesExports =
    to.isExports(node) || (node.type === 'ObjectExpression' && targets.some(to.isExports));
  if (local && becomesExports) to.exportsNames.add(dotted(local));
  const value = local && !becomesExports && node.type !== 'Identifier' ? local : node;
  for (const target of targets) {
    if (target.type === 'Identifier')
      to.initialise({ name: target.name, key: target, value: node, statement });
    if (target.type !== 'MemberExpression') continue;
    evaluate(to, target.object, statement);
    const name = keyOf(target.property, target.computed);
    // UMD code often holds the module under another name, such as `freeModule`.
    const isWhole = name === 'exports' && to.exportsNames.size > 0 && /module$/i.test(dotted(target.object));
    if (isWhole) assignWhole(to, value, statement);
    else if (name !== undefined)
      to.setProperty(target.object, { name, key: target.property, value, statement });
  }
}

function assignWhole(to: Assignments, assigned: Node, statement: Node): void {
  const value = unwrapped(assigned);
  if (to.isExports(value) || dotted(value) === 'exports.default' || convertedObject(value)) return;
  if (value.type === 'ObjectExpression') return to.exportAll(value);
  if (value.type === 'ConditionalExpression') return assignWhole(to, value.alternate, statement);
  if (value.type === 'CallExpression' && isFunction(value.callee)) return runFactory(to, value.callee, []);
  const [first, ...others] =
    value.type === 'CallExpression' && dotted(value.callee) === 'Object.assign' ? value.arguments : [];
  if (first) assignWhole(to, first, statement);
  else to.scope.contents.whole = valueEntity(to.scope, 'default', value, statement);
  others.forEach((source) => to.exportAll(source));
}

/** A function that is called at once is a plain wrapper, a compiled enum, or UMD with its factory. */
function call(to: Assignments, node: CallExpression, statement: Node): void {
  const { callee, arguments: given } = node;
  if (dotted(callee) === 'define') return runAmd(to, given);
  const wrapper = callee.type === 'MemberExpression' && isFunction(callee.object) ? callee.object : callee;
  if (!isFunction(wrapper)) return applyHelperCall(to, node, statement);
  if (to.exportsNames.size === 0) return;
  const { textOf } = to.scope.file;
  const factory = given.find(isFunction);
  if (factory && /\bexports\b/.test(textOf(wrapper)))
    return runFactory(
      to,
      factory,
      /\w\(\s*exports\b/.test(textOf(wrapper)) ? factory.params.slice(0, 1) : [],
    );
  given.forEach((argument) => evaluate(to, argument, statement));
  const exportsParameters = wrapper.params.filter(
    (_, index) => given[index] && /\bexports\b(?!\.)/.test(textOf(given[index])),
  );
  bind(within(to, exportsParameters), nestedStatements(wrapper.body));
}

/** `define(['exports', './a'], function (exports, a) { … })` */
function runAmd(to: Assignments, given: Node[]): void {
  const needs = given.find((node) => node.type === 'ArrayExpression')?.elements ?? [];
  const at = needs.findIndex((need) => stringOf(need ?? undefined) === 'exports');
  const factory = given.find(isFunction);
  if (factory && at >= 0) runFactory(to, factory, factory.params.slice(at, at + 1));
}

function runFactory(outer: Assignments, { body }: FunctionValue, exportsParameters: Node[]): void {
  const to = within(outer, exportsParameters);
  bind(to, nestedStatements(body));
  const returned = lastReturn(body);
  if (returned?.argument) assignWhole(to, returned.argument, returned);
}

const within = ({ scope, exportsNames }: Assignments, exportsParameters: Node[]) =>
  new Assignments(
    innerScope(scope, scope.contents),
    new Set([...exportsNames, ...exportsParameters.map(dotted).filter(Boolean)]),
  );

// Reads what a JavaScript file exports by assignment, as people and transpilers write it.
import type { AssignmentExpression, CallExpression, Node, ObjectExpression } from 'oxc-parser';
import { bindStatement, isModuleSyntax, valueEntity } from './bind-module';
import { innerScope, partAt, type Entity, type Scope } from './entity';
import { bindTypeDefinitions } from './jsdoc-types';
import {
  calledName,
  chainOf,
  dotted,
  isFunction,
  keyOf,
  nameOf,
  nestedStatements,
  referenceOf,
  returnedValues,
  stringOf,
  unwrapped,
  type FunctionValue,
} from './syntax';

export function bindScript(scope: Scope): void {
  const { statements } = scope.file;
  const isCommonJs = !statements.some(isModuleSyntax);
  new Assignments(scope, new Set(isCommonJs ? ['exports', 'module.exports'] : [])).bind(statements);
  bindTypeDefinitions(scope);
}

const isPlaceholder = (node: Node) =>
  (node.type === 'UnaryExpression' && node.operator === 'void') || dotted(node) === 'undefined';

/** What `() => value` or `function () { return value }` gives. */
const gotten = (getter: Node) => (isFunction(getter) ? returnedValues(getter.body)[0] : undefined);

const propertiesOf = (object: Node | undefined) =>
  (object?.type === 'ObjectExpression' ? object.properties : []).flatMap((property) => {
    const name = property.type === 'Property' ? keyOf(property.key, property.computed) : undefined;
    return property.type === 'Property' && name !== undefined ? [{ name, property }] : [];
  });

export class Assignments {
  constructor(
    private readonly scope: Scope,
    /** The names under which this code knows its exports object. */
    private readonly exportsNames: Set<string>,
  ) {}

  bind(statements: Node[]): void {
    for (const statement of statements) bindStatement(this.scope, statement);
    this.run(statements);
  }

  run(statements: Node[]): void {
    for (const statement of statements) {
      if (statement.type === 'ExpressionStatement') this.expression(statement.expression, statement);
      else if (statement.type === 'VariableDeclaration')
        for (const { id, init } of statement.declarations) {
          if (init?.type !== 'AssignmentExpression' && !(init && this.isExports(init))) continue;
          this.assignment(init, statement, id);
        }
      else if (/^(If|Block|Try)Statement$/.test(statement.type)) this.bind(nestedStatements(statement));
    }
  }

  private isExports = (node: Node | undefined) => !!node && this.exportsNames.has(dotted(node));

  private expression(node: Node, statement: Node): void {
    const each = (nodes: Node[]) => nodes.forEach((inner) => this.expression(inner, statement));
    if (node.type === 'AssignmentExpression') this.assignment(node, statement);
    else if (node.type === 'CallExpression') this.call(node, statement);
    else if (node.type === 'SequenceExpression') each(node.expressions);
    else if (node.type === 'ConditionalExpression') each([node.consequent, node.alternate]);
    else if (node.type === 'UnaryExpression') each([node.argument]);
    // `0 && (module.exports = { … })` never runs: it is a hint for Node's own lexer.
    else if (node.type === 'LogicalExpression' && node.left.type !== 'Literal') each([node.right]);
  }

  /** `a = b.c = value`, which may also be the initial value of `variable`. */
  private assignment(node: Node, statement: Node, variable?: Node): void {
    const targets: AssignmentExpression['left'][] = [];
    for (; node.type === 'AssignmentExpression' && node.operator === '='; node = node.right)
      targets.push(node.left);
    if (isPlaceholder(node)) return;
    const holder =
      variable ??
      targets.find(
        (target) => target.type === 'Identifier' && this.local(target.name) && !this.isExports(target),
      );
    const isOwnObject = node.type === 'ObjectExpression' || this.isExports(node);
    if (holder && isOwnObject && [node, ...targets].some((target) => this.isExports(target)))
      this.exportsNames.add(dotted(holder));
    for (const target of targets) {
      if (target.type === 'Identifier') this.initialise(target, node, statement);
      else if (target.type === 'MemberExpression') {
        const value = holder?.type === 'Identifier' && !this.isExports(holder) ? holder : node;
        if (dotted(target) === 'module.exports' && this.isExports(target)) this.assignWhole(value, statement);
        else
          this.assignProperty(
            target.object,
            keyOf(target.property, target.computed),
            value,
            statement,
            target.property,
          );
      }
    }
  }

  /** `let name;` takes its shape from a later `name = value`. */
  private initialise(target: Node, value: Node, statement: Node): void {
    const entity = this.local(dotted(target));
    const node = entity?.parts[0]?.node;
    if (entity && node?.type === 'VariableDeclarator' && !node.init)
      entity.parts[0] = partAt(this.scope, value, target, statement);
  }

  private assignWhole(assigned: Node, statement: Node): void {
    const { contents } = this.scope;
    const value = unwrapped(assigned);
    if (value.type === 'ObjectExpression') return this.exportProperties(value);
    if (this.isExports(value) || dotted(value) === 'exports.default') return;
    if (value.type === 'ConditionalExpression') return this.assignWhole(value.alternate, statement);
    if (value.type === 'CallExpression' && calledName(value) === '__toCommonJS') return;
    if (value.type === 'CallExpression' && dotted(value.callee) === 'Object.assign' && value.arguments[0]) {
      this.assignWhole(value.arguments[0], statement);
      return value.arguments.slice(1).forEach((source) => this.exportAll(source));
    }
    if (value.type === 'CallExpression' && isFunction(value.callee)) return this.factory(value.callee, []);
    contents.whole = valueEntity(this.scope, 'default', value, statement);
  }

  private assignProperty(
    object: Node,
    name: string | undefined,
    value: Node,
    statement: Node,
    key: Node,
  ): void {
    if (name === undefined || name === '__esModule') return;
    if (this.isExports(object))
      return void this.scope.contents.exports.set(name, valueEntity(this.scope, name, value, statement, key));
    if (name === 'prototype') return this.assignPrototype(object, value);
    const { root, path } = chainOf(object);
    const isStatic = path.at(-1) !== 'prototype';
    const entity = this.holder([nameOf(root) ?? '', ...(isStatic ? path : path.slice(0, -1))].join('.'));
    const part = { ...partAt(this.scope, unwrapped(value), key, statement), isStatic };
    if (entity && name !== 'constructor') (entity.assignedMembers ??= []).push({ name, part });
  }

  private assignPrototype(owner: Node, value: Node): void {
    const prototype = {
      type: 'MemberExpression',
      object: owner,
      property: { type: 'Identifier', name: 'prototype' },
    } as Node;
    for (const { name, property } of propertiesOf(value))
      this.assignProperty(prototype, name, property.value, property, property.key);
    if (value.type === 'CallExpression' && dotted(value.callee) === 'Object.create')
      this.inherit(owner, value.arguments[0]);
  }

  private inherit(child: Node | undefined, parent: Node | undefined): void {
    const entity = child && this.holder(dotted(child).replace(/\.prototype$/, ''));
    const base = parent && referenceOf(parent, this.scope);
    if (entity && base)
      (entity.assignedBases ??= []).push({ ...base, path: base.path.filter((name) => name !== 'prototype') });
  }

  private call(node: CallExpression, statement: Node): void {
    const name = calledName(node).replace(/^_+|_/g, '').toLowerCase();
    const [first, second, third] = node.arguments;
    const callee =
      node.callee.type === 'MemberExpression' && /^(call|apply)$/.test(name)
        ? node.callee.object
        : node.callee;
    if (isFunction(callee)) return this.wrapper(callee, node.arguments, statement);
    if (!first) return;
    if (name === 'defineproperty' && second)
      this.defineProperty(first, stringOf(second), third, statement, second);
    else if (name === 'defineproperties')
      for (const { name, property } of propertiesOf(second))
        this.defineProperty(first, name, property.value, property, property.key);
    else if (name === 'inherits' || name === 'setprototypeof') this.inherit(first, second);
    else if (name === 'assign' && this.isExports(first))
      node.arguments.slice(1).forEach((source) => this.exportAll(source));
    else if (name === 'assign')
      for (const { name, property } of propertiesOf(second))
        this.assignProperty(first, name, property.value, property, property.key);
    else if (this.exportsNames.size === 0) return;
    else if (name === 'exportstar' || (name === 'export' && !second)) this.exportAll(first);
    else if (name === 'reexport' && second && third) this.exportAll(second);
    else if (name === 'export' && (this.isExports(first) || this.isConverted(first)))
      for (const { name, property } of propertiesOf(second))
        this.exportValue(name, gotten(property.value), property, property.key);
    else if (name === 'foreach') this.copiedKeys(node);
  }

  /** esbuild fills an object and ends with `module.exports = __toCommonJS(object)`. */
  private isConverted(object: Node): boolean {
    return this.scope.file.statements.some((statement) => {
      const value = statement.type === 'ExpressionStatement' ? unwrapped(statement.expression) : undefined;
      return (
        value?.type === 'CallExpression' &&
        calledName(value) === '__toCommonJS' &&
        value.arguments.some((given) => dotted(given) === dotted(object))
      );
    });
  }

  /** Babel's and Rollup's `export *`: `Object.keys(source).forEach(…)` with a body that writes to the exports. */
  private copiedKeys({ callee, arguments: [copy] }: CallExpression): void {
    const keys = callee.type === 'MemberExpression' ? callee.object : undefined;
    if (
      keys?.type !== 'CallExpression' ||
      dotted(keys.callee) !== 'Object.keys' ||
      !keys.arguments[0] ||
      !copy
    )
      return;
    if (/\bexports\b/.test(this.scope.file.textOf(copy))) this.exportAll(keys.arguments[0]);
  }

  private defineProperty(
    object: Node,
    name: string | undefined,
    descriptor: Node | undefined,
    statement: Node,
    key: Node,
  ): void {
    const field = (wanted: string) =>
      propertiesOf(descriptor).find((found) => found.name === wanted)?.property.value;
    const getter = field('get');
    this.assignProperty(object, name, field('value') ?? (getter && gotten(getter)) ?? key, statement, key);
  }

  private exportValue(name: string, value: Node | null | undefined, statement: Node, key: Node): void {
    if (name !== '__esModule')
      this.scope.contents.exports.set(name, valueEntity(this.scope, name, value ?? key, statement, key));
  }

  private exportProperties(object: ObjectExpression): void {
    for (const property of object.properties)
      if (property.type === 'SpreadElement') this.exportAll(property.argument);
    for (const { name, property } of propertiesOf(object))
      if (property.kind !== 'set')
        this.exportValue(
          name,
          property.kind === 'get' ? gotten(property.value) : property.value,
          property,
          property.key,
        );
  }

  private exportAll(source: Node): void {
    const reference = referenceOf(source, this.scope);
    if (reference) this.scope.contents.stars.push(reference);
    else if (source.type === 'ObjectExpression') this.exportProperties(source);
  }

  /** A function that is called at once: a plain wrapper, a compiled enum, or UMD with its factory. */
  private wrapper(wrapper: FunctionValue, given: Node[], statement: Node): void {
    const factory = given.find(isFunction);
    if (factory && /\bexports\b/.test(this.scope.file.textOf(wrapper))) {
      const takesExports = /\w\(\s*exports\b/.test(this.scope.file.textOf(wrapper));
      return this.factory(factory, takesExports ? factory.params.slice(0, 1) : []);
    }
    given.forEach((argument) => this.expression(argument, statement));
    this.inner(
      wrapper.params.filter(
        (_, index) => given[index] && /\bexports\b(?!\.)/.test(this.scope.file.textOf(given[index])),
      ),
    ).bind(nestedStatements(wrapper.body));
  }

  private factory({ body }: { body: Node }, exportsParameters: Node[]): void {
    const inner = this.inner(exportsParameters);
    const statements = nestedStatements(body);
    inner.bind(statements);
    const last = statements.findLast(({ type }) => type === 'ReturnStatement');
    if (last?.type === 'ReturnStatement' && last.argument) inner.assignWhole(last.argument, last);
  }

  private inner(exportsParameters: Node[]): Assignments {
    const names = new Set([...this.exportsNames, ...exportsParameters.map(dotted).filter(Boolean)]);
    return new Assignments(
      innerScope(this.scope, this.scope.contents),
      this.exportsNames.size > 0 ? names : new Set(),
    );
  }

  private local(name: string): Entity | undefined {
    for (let scope: Scope | undefined = this.scope; scope; scope = scope.parent)
      if (scope.locals.has(name)) return scope.locals.get(name);
    return undefined;
  }

  /** The entity that `name`, `exports.name` or `module.exports` holds. */
  private holder(name: string): Entity | undefined {
    const { exports, whole } = this.scope.contents;
    const dot = name.lastIndexOf('.');
    const entity = this.exportsNames.has(name)
      ? whole
      : dot < 0
        ? this.local(name)
        : this.exportsNames.has(name.slice(0, dot))
          ? exports.get(name.slice(dot + 1))
          : undefined;
    const target = entity?.alias?.target;
    return target && target.from === undefined ? this.local(target.path.join('.')) : entity;
  }
}

// Records what a file declares, imports and exports, without looking at any other file.
import type {
  ExportNamedDeclaration,
  ImportDeclaration,
  Node,
  TSModuleDeclaration,
  VariableDeclaration,
} from 'oxc-parser';
import {
  aliasOf,
  emptyContents,
  innerScope,
  partAt,
  type Entity,
  type Reference,
  type Scope,
} from './entity';
import { dotted, keyOf, nameOf, referenceOf, stringOf, unwrapped } from './syntax';

export const isModuleSyntax = (node: Node) =>
  /^(Import|Export|TSExportAssignment)/.test(node.type) ||
  (node.type === 'TSImportEqualsDeclaration' && node.moduleReference.type === 'TSExternalModuleReference');

const isExportList = (node: Node) =>
  (node.type === 'ExportNamedDeclaration' && !node.declaration) ||
  (node.type === 'ExportDefaultDeclaration' && !/Declar/.test(node.declaration.type)) ||
  node.type === 'ExportAllDeclaration' ||
  node.type === 'TSExportAssignment';

/** In an ambient block with no export list, TypeScript exports every declaration. */
export function bindStatements(scope: Scope, statements: Node[], isAmbient: boolean): void {
  const exportsAll = isAmbient && !statements.some(isExportList);
  for (const statement of statements) bindStatement(scope, statement, exportsAll);
}

export function bindStatement(scope: Scope, statement: Node, exportsAll = false): void {
  const { contents } = scope;
  switch (statement.type) {
    case 'ImportDeclaration':
      return bindImport(scope, statement);
    case 'ExportNamedDeclaration':
      if (statement.declaration) return bindDeclaration(scope, statement.declaration, statement, true);
      return bindExportList(scope, statement);
    case 'ExportAllDeclaration': {
      const target = { scope, from: statement.source.value, path: [] };
      const name = statement.exported && nameOf(statement.exported);
      if (!name) return void contents.stars.push(target);
      const part = partAt(scope, statement, statement.exported ?? statement);
      return void contents.exports.set(name, aliasOf(name, target, part));
    }
    case 'ExportDefaultDeclaration': {
      const node = statement.declaration;
      if (!/Declar/.test(node.type))
        return void contents.exports.set('default', valueEntity(scope, 'default', node, statement));
      const id = 'id' in node ? node.id : null;
      const entity = declare(scope, id?.name ?? 'default', false);
      entity.parts.push(partAt(scope, node, id ?? statement, startOf(node, statement)));
      return void contents.exports.set('default', entity);
    }
    case 'TSExportAssignment':
      contents.whole = valueEntity(scope, 'default', statement.expression, statement);
      return;
    default:
      bindDeclaration(
        scope,
        statement,
        statement,
        exportsAll && statement.type !== 'TSImportEqualsDeclaration',
      );
  }
}

/** Decorators may come before `export`, and the doc comment before them. */
function startOf(node: Node, statement: Node): Node {
  const decorator = node.type === 'ClassDeclaration' ? node.decorators[0] : undefined;
  return decorator && decorator.start < statement.start ? decorator : statement;
}

/** An exported expression: another name for something, or a thing of its own. */
export function valueEntity(
  scope: Scope,
  name: string,
  value: Node,
  statement: Node,
  key = statement,
): Entity {
  const node = unwrapped(value);
  const target = referenceOf(node, scope);
  const id =
    name === 'default' && (node.type === 'FunctionExpression' || node.type === 'ClassExpression')
      ? node.id
      : null;
  const part = partAt(scope, node, id ?? key, statement);
  return target ? aliasOf(name, target, part) : { name: id?.name ?? name, parts: [part] };
}

/** The entity that a declaration of this name adds to. */
export function declare(scope: Scope, name: string, isExported: boolean): Entity {
  const merged = isExported ? scope.contents.exports.get(name) : undefined;
  const entity = scope.locals.get(name) ?? (merged?.parts.length ? merged : { name, parts: [] });
  scope.locals.set(name, entity);
  if (isExported) scope.contents.exports.set(name, entity);
  return entity;
}

function bindImport(scope: Scope, statement: ImportDeclaration): void {
  for (const specifier of statement.specifiers) {
    const imported = specifier.type === 'ImportSpecifier' ? nameOf(specifier.imported) : 'default';
    const path = specifier.type === 'ImportNamespaceSpecifier' ? [] : [imported ?? ''];
    declare(scope, specifier.local.name, false).alias = {
      target: { scope, from: statement.source.value, path },
      part: partAt(scope, specifier, specifier.local, statement),
    };
  }
}

function bindExportList(scope: Scope, statement: ExportNamedDeclaration): void {
  const { exports } = scope.contents;
  for (const specifier of statement.specifiers) {
    const name = nameOf(specifier.exported) ?? '';
    const target = { scope, from: statement.source?.value, path: [nameOf(specifier.local) ?? ''] };
    const documented =
      statement.specifiers.length === 1 && !scope.file.docBefore(specifier.start) ? statement : specifier;
    if (!exports.has(name))
      exports.set(name, aliasOf(name, target, partAt(scope, specifier, specifier.exported, documented)));
  }
}

function bindDeclaration(scope: Scope, node: Node, statement: Node, isExported: boolean): void {
  switch (node.type) {
    case 'VariableDeclaration':
      return bindVariables(scope, node, statement, isExported);
    case 'TSModuleDeclaration':
      if (node.kind !== 'global' && stringOf(node.id) === undefined)
        bindNamespace(scope, node, statement, isExported);
      return;
    case 'TSImportEqualsDeclaration': {
      const target = referenceOf(node.moduleReference, scope);
      const part = partAt(scope, node, node.id, statement);
      if (target) declare(scope, node.id.name, isExported).alias = { target, part };
      return;
    }
    case 'FunctionDeclaration':
    case 'TSDeclareFunction':
    case 'ClassDeclaration':
    case 'TSInterfaceDeclaration':
    case 'TSTypeAliasDeclaration':
    case 'TSEnumDeclaration':
      if (node.id)
        declare(scope, node.id.name, isExported).parts.push(
          partAt(scope, node, node.id, startOf(node, statement)),
        );
  }
}

function bindNamespace(scope: Scope, node: TSModuleDeclaration, statement: Node, isExported: boolean): void {
  for (const name of dotted(node.id).split('.')) {
    const entity = declare(scope, name, isExported);
    entity.parts.push(partAt(scope, node, node.id, statement));
    scope = innerScope(scope, (entity.contents ??= emptyContents()));
    isExported = true;
  }
  bindStatements(scope, node.body?.body ?? [], scope.file.isAmbient || node.declare);
}

function bindVariables(scope: Scope, node: VariableDeclaration, statement: Node, isExported: boolean): void {
  node.declarations.forEach((declarator, index) => {
    const initial = declarator.init ? referenceOf(unwrapped(declarator.init), scope) : undefined;
    for (const { id, source } of namesIn(declarator.id, initial)) {
      const entity = declare(scope, id.name, isExported);
      const isWhole = id === declarator.id;
      const part = partAt(scope, isWhole ? declarator : id, id, index === 0 ? statement : declarator);
      if (node.kind === 'let' && scope.file.isTyped) part.keyword = 'let';
      if (!isWhole) part.sameAs = source;
      if (source?.from === undefined) entity.parts.push(part);
      else entity.alias = { target: source, part };
    }
  });
}

/** Parameters are bound only so that they hide outer names. */
export function bindParameters(scope: Scope, parameters: Node[]): void {
  for (const { id } of parameters.flatMap((parameter) => namesIn(parameter)))
    declare(scope, id.name, false).parts.push(partAt(scope, id));
}

/** The names that a pattern binds, each with the piece of `source` that it takes. */
function namesIn(
  pattern: Node | null,
  source?: Reference,
): { id: Node & { name: string }; source?: Reference }[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [{ id: pattern, source }];
    case 'AssignmentPattern':
      return namesIn(pattern.left, source);
    case 'RestElement':
      return namesIn(pattern.argument);
    case 'ArrayPattern':
      return pattern.elements.flatMap((element) => namesIn(element));
    case 'ObjectPattern':
      return pattern.properties.flatMap((property) => namesIn(property, source));
    case 'Property':
      return namesIn(
        pattern.value,
        source && { ...source, path: [...source.path, keyOf(pattern.key, pattern.computed) ?? ''] },
      );
    default:
      return [];
  }
}

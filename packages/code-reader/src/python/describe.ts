// A name's statements as a declaration: its kind, signatures, docs and members.
import type { Declaration, Kind } from '../api';
import { deprecationOf } from './deprecation';
import { readDocstring } from './docstring';
import { byPreference } from './origins';
import { bindingsOf } from './package';
import { oneLinePython, parameterTypes } from './signature';
import type { Assignment, Definition, Statement } from './statements';

/** Decorators that change how a thing is called or built. */
const decoratorsThatMatter =
  /^@(\w+\.)*(\w*property|setter|classmethod|staticmethod|abstract\w+|\w*contextmanager|dataclass|define|frozen|mutable|s|attrs|singledispatch\w*|fixture|command|group)(\(|\s|$)/;
const protocolMethod =
  /^__(init|new|call|a?enter|a?exit|a?iter|a?next|await|[gs]etitem|delitem|getattr|contains|len|bool|[gl][te]|add|sub|mul|truediv|floordiv|matmul|mod|pow|and|x?or|invert|neg|[lr]shift)__$/;
const longestValue = { variable: 100, type: 600 };

const isOverload = ({ decorators }: Definition) =>
  decorators.some((code) => /^@(\w+\.)*_?overload\b/.test(code));
const isProperty = ({ decorators }: Definition) =>
  decorators.some((code) =>
    /^@(\w+\.)*(\w*property|reify|[gs]etter|deleter|memoized_attribute)\b/.test(code),
  );

function definitionSignature({ decorators, header }: Definition): string {
  const shown = decorators.flatMap((code) => {
    if (!decoratorsThatMatter.test(code)) return [];
    // A package's own kind of property is used like any other.
    return /^@(?!(\w+\.)?cached_).+property/.test(code) ? '@property' : oneLinePython(code);
  });
  return [...shown, oneLinePython(header).replace(/^(class \w+)\((object)?\)$/, '$1')].join(' ');
}

function isTypeAlias({ type, name, annotation = '', value = '' }: Assignment): boolean {
  if (type === 'alias' || annotation.endsWith('TypeAlias')) return true;
  const isTypeExpression =
    /^[\s(]*([\w.]+\s*[[|]|(\w+\.)?(NewType|TypeAliasType|TypedDict|NamedTuple|namedtuple)\()/;
  return !annotation && /^_*[A-Z]\w*[a-z]/.test(name) && isTypeExpression.test(value);
}

function assignmentSignature(statement: Assignment): string {
  const { type, name, annotation, value } = statement;
  const head =
    type === 'alias' ? `type ${name}${annotation ?? ''}` : annotation ? `${name}: ${annotation}` : name;
  if (value === undefined) return oneLinePython(head);
  const limit = longestValue[isTypeAlias(statement) ? 'type' : 'variable'];
  // A table of thousands of entries is not worth printing just to find it too long.
  const whole = value.length < limit * 50 ? oneLinePython(`${head} = ${value}`) : undefined;
  if (whole && whole.length <= limit) return whole;
  const short = oneLinePython(head);
  if (whole && whole.length - short.length <= limit) return whole;
  const callee = /^[\s(]*([\w.]+)\(/.exec(value)?.[1];
  return `${short} = ${callee ? `${callee}(...)` : '...'}`;
}

/** `self.x = x` in `__init__` declares `x`, with the type of that parameter. */
function instanceAttributes(body: Statement[]): Assignment[] {
  const initializer = body.findLast(
    (one): one is Definition => one.type === 'def' && one.name === '__init__',
  );
  const attributes = initializer?.body.filter(
    (one): one is Assignment => one.type === 'assign' && /^self\.[^_.][^.]*$/.test(one.name),
  );
  if (!initializer || !attributes?.length) return [];
  const types = parameterTypes(initializer.header);
  return attributes.map(({ name, context, line, doc, annotation, value = '' }) => ({
    type: 'assign',
    // Like a binding under an `if`, it yields to what the class itself declares.
    context: { ...context, condition: ['__init__'] },
    name: name.slice('self.'.length),
    line,
    doc,
    annotation: annotation ?? types.get(value),
  }));
}

function membersOf({ body }: Definition, isEnum: boolean): Declaration[] {
  return [...bindingsOf([...body, ...instanceAttributes(body)])].flatMap(([name, statements]) => {
    if (name.includes('.') || (name[0] === '_' && !protocolMethod.test(name))) return [];
    const best = byPreference(statements).find((one) => one.type !== 'import') as
      Definition | Assignment | undefined;
    if (!best) return [];
    const member = describe(best, statements);
    member.kind = memberKind(best, member.kind, isEnum);
    return member;
  });
}

function memberKind(statement: Definition | Assignment, kind: Kind, isEnum: boolean): Kind {
  if (statement.type === 'class') return kind;
  if (statement.type !== 'def')
    return isEnum && 'value' in statement && statement.value ? 'variant' : 'property';
  if (isProperty(statement)) return 'property';
  if (statement.name === '__call__') return 'call';
  return /^__(init|new)__$/.test(statement.name) ? 'constructor' : 'method';
}

/** Of a function's definitions, those that a caller needs: its overloads, or a property's getter and setter. */
function shownDefinitions(best: Definition, siblings: Statement[]): [Definition, ...Definition[]] {
  if (siblings.length < 2) return [best];
  const inFile = siblings.filter(
    (one): one is Definition => one.type === 'def' && one.context.file === best.context.file,
  );
  const overloads = inFile.filter(isOverload);
  const accessors = inFile.filter((one) => isProperty(one) && !/\.deleter/.test(one.decorators.join()));
  const [first = best, ...rest] = overloads.length > 0 ? overloads : isProperty(best) ? accessors : [];
  return [first, ...rest];
}

/** `siblings` are all the statements that bind the name there. Docs come from whichever has them. */
export function describe(best: Definition | Assignment, siblings: Statement[]): Declaration {
  const literal =
    (best.type === 'def' && isProperty(best) ? undefined : best.doc) ?? siblings.find(({ doc }) => doc)?.doc;
  const { summary, examples, deprecated } = readDocstring(literal);
  const { name, line, context } = best;
  const declaration: Declaration = {
    name,
    kind: 'function',
    signatures: [],
    file: context.file,
    line,
    summary,
    examples,
    deprecated,
  };
  if (!('header' in best)) {
    const annotated = siblings.find((one) => one.type === 'assign' && one.annotation) as
      Assignment | undefined;
    const statement = best.annotation || !annotated ? best : { ...best, annotation: annotated.annotation };
    declaration.kind = isTypeAlias(statement) ? 'type' : 'variable';
    declaration.signatures = [assignmentSignature(statement)];
    return declaration;
  }
  const shown = best.type === 'def' ? shownDefinitions(best, siblings) : ([best] as const);
  declaration.line = shown[0].line;
  declaration.signatures = [...new Set(shown.map(definitionSignature))];
  if (best.type === 'class') {
    declaration.kind = /[(,\s.](Int|Str)?(Enum|Flag)\s*[,)]/.test(best.header) ? 'enum' : 'class';
    declaration.members = membersOf(best, declaration.kind === 'enum');
  }
  const constructor = declaration.members?.find(({ kind }) => kind === 'constructor');
  const warning = isOverload(best) ? undefined : (deprecationOf(best) ?? constructor?.deprecated);
  declaration.deprecated = warning || (deprecated ?? warning);
  return declaration;
}

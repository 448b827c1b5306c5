// A name's statements as a declaration: its kind, signatures, docs and members.
import type { Declaration, Kind } from '../api';
import { deprecationOf } from './deprecation';
import { readDocstring } from './docstring';
import { byPreference } from './origins';
import { bindingsOf } from './package';
import { oneLinePython } from './signature';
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
  const shown = decorators.filter((code) => decoratorsThatMatter.test(code)).map(oneLinePython);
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
  const short = oneLinePython(head);
  if (whole && whole.length - short.length <= limit) return whole;
  const callee = /^[\s(]*([\w.]+)\(/.exec(value)?.[1];
  return `${short} = ${callee ? `${callee}(...)` : '...'}`;
}

/** `self.x = x` in `__init__` declares `x`, with the type of that parameter. */
function instanceAttributes(body: Statement[]): Assignment[] {
  const initializers = body.filter((one): one is Definition => one.type === 'def' && one.name === '__init__');
  return initializers.flatMap(({ body, header }) =>
    body.flatMap((statement) => {
      if (statement.type !== 'assign' || !/^self\.[^_.][^.]*$/.test(statement.name)) return [];
      const annotation = statement.annotation ?? parameterType(header, statement.value);
      const context = { ...statement.context, condition: ['instance'] };
      return {
        ...statement,
        context,
        name: statement.name.slice('self.'.length),
        annotation,
        value: undefined,
      };
    }),
  );
}

function parameterType(header: string, name = ''): string | undefined {
  const start = /^\w+$/.test(name) ? new RegExp(`[\\s,(]${name}\\s*:`).exec(header) : null;
  if (!start) return undefined;
  let depth = 0;
  const rest = header.slice(start.index + start[0].length);
  for (const { 0: mark, index } of rest.matchAll(/[[\](),=]/g)) {
    if (depth === 0 && /[,=)]/.test(mark)) return rest.slice(0, index);
    depth += /[[(]/.test(mark) ? 1 : /[\])]/.test(mark) ? -1 : 0;
  }
}

function membersOf({ body }: Definition, isEnum: boolean): Declaration[] {
  return [...bindingsOf([...body, ...instanceAttributes(body)])].flatMap(([name, statements]) => {
    const best = byPreference(statements).find((one) => one.type !== 'import') as
      Definition | Assignment | undefined;
    if (!best || name.includes('.') || (name[0] === '_' && !protocolMethod.test(name))) return [];
    const member = describe(best, statements);
    return { ...member, kind: memberKind(best, member.kind, isEnum) };
  });
}

function memberKind(statement: Definition | Assignment, kind: Kind, isEnum: boolean): Kind {
  if (statement.type === 'class') return kind;
  if (statement.type !== 'def')
    return isEnum && 'value' in statement && statement.value ? 'variant' : 'property';
  if (isProperty(statement)) return 'property';
  return /^__(init|new)__$/.test(statement.name)
    ? 'constructor'
    : statement.name === '__call__'
      ? 'call'
      : 'method';
}

/** Of a function's definitions, those that a caller needs: its overloads, or a property's getter and setter. */
function shownDefinitions(best: Definition, siblings: Statement[]): [Definition, ...Definition[]] {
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
  const doc = readDocstring(literal);
  const { name, line, context } = best;
  const place = { name, file: context.file, line };
  if (!('header' in best)) {
    const annotated = siblings.find((one) => one.type === 'assign' && one.annotation) as
      Assignment | undefined;
    const statement = { ...best, annotation: best.annotation ?? annotated?.annotation };
    return {
      ...place,
      kind: isTypeAlias(statement) ? 'type' : 'variable',
      signatures: [assignmentSignature(statement)],
      ...doc,
    };
  }
  const warning = best.type === 'def' && isOverload(best) ? undefined : deprecationOf(best);
  if (best.type === 'def') {
    const shown = shownDefinitions(best, siblings);
    const signatures = [...new Set(shown.map(definitionSignature))];
    return {
      ...place,
      line: shown[0].line,
      kind: 'function',
      signatures,
      ...doc,
      deprecated: warning || (doc.deprecated ?? warning),
    };
  }
  const isEnum = /[(,\s.](Int|Str)?(Enum|Flag)\s*[,)]/.test(best.header);
  const members = membersOf(best, isEnum);
  const notice = warning ?? members.find(({ kind }) => kind === 'constructor')?.deprecated;
  return {
    ...place,
    kind: isEnum ? 'enum' : 'class',
    signatures: [definitionSignature(best)],
    ...doc,
    deprecated: notice || (doc.deprecated ?? notice),
    members,
  };
}

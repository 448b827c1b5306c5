// How a value is called where its own signature only names a type, as in `get: RouteMatcher`.
import type { Declaration } from '@skf/code-reader/api';
import { allMembers, isCallable, lineage } from './declarations';
import { bracketed } from './signature-text';

/** The fields of a Python record are its constructor's arguments. */
function recordCall(name: string, record: Declaration): string[] {
  if (!/dataclass\b.* class |^class \w+\(.*\b(NamedTuple|TypedDict)\b/.test(record.signatures[0] ?? ''))
    return [];
  const fields = lineage(record)
    .reverse()
    .flatMap(({ members = [] }) => members)
    .flatMap(({ kind, signatures: [field = ''] }) =>
      kind === 'property' && /^\w+: /.test(field) ? field : [],
    );
  return fields.length > 0 ? [`${name}(${fields.join(', ')})`] : [];
}

/** What stands between the angle brackets after this name. */
function typeList({ signatures: [signature = ''] }: Declaration, name: string): string[] {
  const start = signature.lastIndexOf(`${name}<`);
  return (start >= 0 && bracketed(signature.slice(start), '<')?.items) || [];
}

/** Call signatures add up along the bases. A type that is a base's type parameter becomes the argument given for it. */
function inheritedCalls(declaration: Declaration): string[] {
  const types = new Map([[declaration, new Map<string, string>()]]);
  const calls: string[] = [];
  for (const [type, given] of types) {
    for (const { kind, name, deprecated, signatures } of type.members ?? []) {
      if (kind !== 'call' || name.startsWith('__') || deprecated !== undefined) continue;
      for (const call of signatures)
        calls.push(call.replace(/(?<=: )\w+(?=[,)]|$)/g, (type) => given.get(type) ?? type));
    }
    for (const base of (type.bases ?? []).filter((each) => !types.has(each))) {
      const parameters = bracketed(base.signatures[0] ?? '', '<')?.items ?? [];
      const pairs = typeList(type, base.name).map(
        (argument, index) =>
          [parameters[index]?.split(' ')[0] ?? '', given.get(argument) ?? argument] as const,
      );
      types.set(base, new Map(pairs));
    }
  }
  return calls;
}

export function callsOf(name: string, declaration: Declaration): string[] {
  const { kind } = declaration;
  if (/^(function|method|interface|type)$/.test(kind)) return [];
  const members = allMembers(declaration);
  if (!members.some(isCallable)) return recordCall(name, declaration);
  // An object that happens to be callable, such as `req.app`, is better shown by its type.
  if (kind === 'property' && !members.every(isCallable)) return [];
  const isClass = kind === 'class' || kind === 'struct';
  // `const program: Command` has its class's members, but is no class.
  const isConstructed = isClass || /(: typeof|^const \w+ =) /.test(declaration.signatures[0] ?? '');
  const constructors = members.flatMap((member) =>
    member.kind === 'constructor' &&
    member.deprecated === undefined &&
    (isConstructed || (member.name === 'new' && member.signatures[0]?.startsWith('new')))
      ? member.signatures
      : [],
  );
  const calls = isClass ? [] : inheritedCalls(declaration);
  return (calls.length > 0 ? calls : constructors).map((call) => (/^[(<]/.test(call) ? name + call : call));
}

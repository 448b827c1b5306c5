// The list items of SKILL.md that describe one export or one member.
import type { Declaration } from '@skf/code-reader/api';
import { codeSpan, prose, truncate, withoutLinks } from '@skf/core/safe-text';
import type { PackageSource } from '@skf/package-source/package-source';
import { conditionOf, allMembers, isCallable, lineage, signaturesAs } from '../api/declarations';
import type { RankedExport } from '../rank/rank-exports';
import { isTypeOnly } from '../rank/score';
import { fittingList } from './budget';
import { shortSignature, typicalOverloads } from './short-signature';

/** The first sentence of a summary, as inert Markdown. */
export function firstSentence(markdown: string, length = 120): string {
  const summary = withoutLinks(markdown.slice(0, 2000));
  const sentence =
    /^.{12,}?(?<!\be\.g|\bi\.e|\betc|\bvs)[.!?](?= [A-Z`]|$)/.exec(summary.slice(0, 2 * length))?.[0] ??
    summary;
  // A cut inside a code span would leave its backtick alone.
  const short = truncate(sentence, length);
  return prose(
    short !== sentence && short.split('`').length % 2 === 0 ? short.replace(/ ?`[^`]*$/, '…') : short,
  );
}

export function citation({ file, line, package: other }: Declaration, source: PackageSource): string {
  const place = codeSpan(`${other ? `${other}/` : ''}${file}:${line}`);
  const url = other ? undefined : source.linkTo?.(file, line);
  return url
    ? `[${place}](${url.replace(/[()<>`$!\s]/g, (mark) => `%${mark.charCodeAt(0).toString(16).padStart(2, '0')}`)})`
    : place;
}

export const gate = (condition?: string) => (condition ? ` Needs ${codeSpan(condition)}.` : '');

const described = ({ summary }: Declaration) => (summary ? ` — ${firstSentence(summary)}` : '');

function overloads(all: string[], most: number): string {
  // Of an interface or namespace merged with a value, the value is what a program uses.
  const values = all.filter((signature) => !/^(interface|namespace) /.test(signature));
  const signatures = values.length > 0 ? values : all;
  const shown = [...new Set(typicalOverloads(signatures).slice(0, most).map(shortSignature))];
  const hidden = signatures.length - shown.length;
  return (
    shown.map(codeSpan).join(', ') + (hidden > 0 ? ` (+${hidden} overload${hidden > 1 ? 's' : ''})` : '')
  );
}

/** How a value is called where its own signature only names a type, as in `get: RouteMatcher`. */
function callsOf(name: string, declaration: Declaration): string[] {
  if (declaration.kind === 'function' || declaration.kind === 'method' || isTypeOnly(declaration)) return [];
  const members = allMembers(declaration);
  // The fields of a Python record are its constructor's arguments.
  if (
    /dataclass\b.* class |^class \w+\(.*\b(NamedTuple|TypedDict)\b/.test(declaration.signatures[0] ?? '') &&
    !members.some(isCallable)
  ) {
    const fields = lineage(declaration)
      .reverse()
      .flatMap((each) => each.members ?? [])
      .filter(({ kind, signatures }) => kind === 'property' && /^\w+: /.test(signatures[0] ?? ''));
    return fields.length > 0 ? [`${name}(${fields.map(({ signatures }) => signatures[0]).join(', ')})`] : [];
  }
  const isClass = declaration.kind === 'class' || declaration.kind === 'struct';
  const calls = members.filter(
    (member) =>
      (isClass ? member.kind === 'constructor' : isCallable(member)) && member.deprecated === undefined,
  );
  // An object that happens to be callable, such as `req.app`, is better shown by its type.
  if (declaration.kind === 'property' && calls.length < members.length) return [];
  const nearest = calls.filter(
    ({ kind, name }) => kind === calls[0]?.kind && (isClass || !name.startsWith('__')),
  );
  return nearest.flatMap(({ signatures }) =>
    signatures.map((signature) => (/^[(<]/.test(signature) ? name + signature : signature)),
  );
}

export function callLine(name: string, declaration: Declaration): string[] {
  const calls = callsOf(name, declaration);
  return calls.some((call) => !/\(self(, \*args.*kwargs[^,]*)?\)/.test(call))
    ? [`  - ${overloads(calls, 2)}`]
    : [];
}

export function exportLine(
  exported: RankedExport,
  shownAs: string,
  mainModule: string,
  source: PackageSource,
): string {
  const { name, module, declaration } = exported;
  const labels = [
    name === 'default' ? 'default export' : [],
    module === mainModule ? [] : `from ${codeSpan(module)}`,
  ].flat();
  return (
    `- ${overloads(signaturesAs(shownAs, declaration), 2)}${labels.length > 0 ? ` (${labels.join(' ')})` : ''}` +
    `${described(declaration)}${gate(conditionOf(exported))} ${citation(declaration, source)}` +
    ['', ...callLine(shownAs, declaration)].join('\n')
  );
}

/** How a member is called, whatever its name: `get`, `post` and `put` of a router are alike. */
export function shapeOf(member: Declaration): string | undefined {
  const shape = callsOf('', member).join();
  return shape.length > 60 ? shape : undefined;
}

export function memberLine(member: Declaration, alike: string[]): string {
  const calls = callsOf(member.name, member);
  const likewise = alike.length > 0 ? ` Likewise ${codeSpan(fittingList(alike, 30))}.` : '';
  return `- ${overloads(calls.length > 0 ? calls : member.signatures, 2)}${described(member)}${gate(member.condition)}${likewise}`;
}

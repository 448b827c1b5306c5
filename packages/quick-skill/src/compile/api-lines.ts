// The list items of SKILL.md that describe one export or one member.
import type { Declaration } from '@skf/code-reader/api';
import { codeSpan, prose, truncate, withoutLinks } from '@skf/core/safe-text';
import type { PackageSource } from '@skf/package-source/package-source';
import { callsOf } from '../api/calls';
import { allMembers, conditionOf, isCallable, signaturesAs } from '../api/declarations';
import type { RankedExport } from '../rank/rank-exports';
import { looksInternal, scoreOf } from '../rank/score';
import { fittingLines, fittingList } from './budget';
import { shortSignature } from './short-signature';
import { typicalOverloads } from './typical-overloads';

/** The first sentence of a summary, as inert Markdown. */
export function firstSentence(markdown: string, length = 120): string {
  const summary = withoutLinks(markdown.slice(0, 2000));
  const sentence =
    /^.{12,}?(?<!\be\.g|\bi\.e|\betc|\bvs)[.!?](?= [-A-Z`]|$)/.exec(summary.slice(0, 2 * length))?.[0] ??
    summary;
  if (sentence.length <= length) return prose(sentence);
  // The cut is between words, and never leaves a backtick alone.
  const short = truncate(sentence, length).replace(/,? \w{0,20}…$/, '…');
  return prose(short.split('`').length % 2 === 0 ? short.replace(/ ?`[^`]*$/, '…') : short);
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
  // The overloads of `on('open', …)` and the like differ by the word that they take first.
  const words = new Set(
    signatures.flatMap((signature) => /^[^(]*\(\w+: ('[^']+'),/.exec(signature)?.[1] ?? []),
  );
  const such = words.size > 2 ? `, for ${codeSpan(fittingList([...words], 45))}` : '';
  return (
    shown.map(codeSpan).join(', ') +
    (hidden > 0 ? ` (+${hidden} overload${hidden > 1 ? 's' : ''}${such})` : '')
  );
}

/** How to call a value or construct a class, unless that says nothing. */
export function callText(name: string, declaration: Declaration): string[] {
  const calls = callsOf(name, declaration);
  return calls.some((call) => !/\(self(, \*args.*kwargs[^,]*)?\)/.test(call)) ? [overloads(calls, 2)] : [];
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
    ['', ...callText(shownAs, declaration)].join('\n  - ')
  );
}

function memberSignatures(member: Declaration): string[] {
  const calls = callsOf(member.name, member);
  return calls.length > 0 ? calls : member.signatures;
}

/** The members of a type that has no section of its own, in a line. */
export function membersText(declaration: Declaration): string | undefined {
  const members = allMembers(declaration).filter(
    (member) =>
      !isCallable(member) &&
      member.deprecated === undefined &&
      !looksInternal(member.name) &&
      member.kind !== 'trait',
  );
  // A class is for its methods, while fields read best in their own order.
  const worth = (member: Declaration) => (member.kind === 'method' ? scoreOf(member.name, member) : 0);
  members.sort((a, b) => worth(b) - worth(a));
  const texts = members
    .slice(0, 12)
    .map((member) => shortSignature(typicalOverloads(memberSignatures(member))[0] ?? ''));
  const shown = fittingLines(texts, 110);
  const rest = members.slice(shown.length).map(({ name }) => name);
  const parts = [...shown, ...(rest.length > 0 ? [fittingList(rest, 30)] : [])];
  return parts.length > 0 ? `  - Has ${parts.map(codeSpan).join(', ')}` : undefined;
}

/** How a member is called, whatever its name: `get`, `post` and `put` of a router are alike. */
export function shapeOf(member: Declaration): string | undefined {
  const shape = callsOf('', member).join();
  return shape.length > 60 ? shape : undefined;
}

export function memberLine(member: Declaration, alike: string[]): string {
  const likewise = alike.length > 0 ? ` Likewise ${codeSpan(fittingList(alike, 30))}.` : '';
  return `- ${overloads(memberSignatures(member), 2)}${described(member)}${gate(member.condition)}${likewise}`;
}

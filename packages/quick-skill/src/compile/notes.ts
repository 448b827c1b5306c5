// The parts of SKILL.md around the API itself.
import type { ApiModule } from '@skf/code-reader/api';
import { codeSpan, prose, truncate } from '@skf/core/safe-text';
import type { PackageSource } from '@skf/package-source/package-source';
import { deprecationOf } from '../api/declarations';
import type { Library } from '../extract';
import type { Mentions } from '../rank/mentions';
import type { RankedExport } from '../rank/rank-exports';
import { firstSentence } from './api-lines';
import { fittingLines, fittingList } from './budget';

/** The lines that fit, then a line that names the rest. */
function linesThenNames(items: { name: string; line: string }[], tokens: number, label: string): string[] {
  const lines = fittingLines(
    items.map(({ line }) => line),
    items.length > 8 ? 0.65 * tokens : tokens - 20,
  );
  const rest = items.slice(lines.length).map(({ name }) => name);
  return rest.length > 0 ? [...lines, `- ${label} ${codeSpan(fittingList(rest, 0.35 * tokens))}`] : lines;
}

/** The modules beside the main one, with the leading names that only they export. */
export function entryPointLines(modules: ApiModule[], ranked: RankedExport[], tokens: number): string[] {
  const own = new Map<string, RankedExport[]>();
  for (const exported of ranked) {
    const leading = own.get(exported.module) ?? [];
    if (leading.length < 4) own.set(exported.module, [...leading, exported]);
  }
  const depth = (name: string) => name.split(/\/|\.|::/).length;
  const score = ({ name }: ApiModule) => (own.get(name)?.[0]?.score ?? -10) - depth(name);
  const items = modules
    .slice(1)
    .sort((a, b) => score(b) - score(a))
    .map(({ name }) => {
      const names = (own.get(name) ?? []).map((exported) => exported.name);
      return {
        name,
        line: `- ${codeSpan(name)}${names.length > 0 ? `: ${codeSpan(names.join(', '))}` : ''}`,
      };
    });
  return linesThenNames(items, tokens, 'Also:');
}

/** Deprecated names of the main module, and deprecated members of the types shown, with what to use instead. */
export function deprecationLines(
  main: ApiModule | undefined,
  members: { name: string; notice: string }[],
  mentions: Mentions,
  tokens: number,
): string[] {
  const exports = (main?.exports ?? []).flatMap((exported) => {
    const notice = deprecationOf(exported);
    const isValue = !['interface', 'type'].includes(exported.declaration.kind);
    return notice === undefined
      ? []
      : { name: exported.name, notice, weight: (mentions.names.get(exported.name) ?? 0) + (isValue ? 1 : 0) };
  });
  const items = [...exports, ...members.map((member) => ({ ...member, weight: 1 }))]
    .sort((a, b) => b.weight - a.weight || Number(Boolean(b.notice)) - Number(Boolean(a.notice)))
    .map(({ name, notice }) => ({
      name,
      line: `- ${codeSpan(name)}${notice && `: ${prose(truncate(notice, 130))}`}`,
    }));
  return linesThenNames(items, tokens, 'Also:');
}

export function gapLines({ gaps }: Library, tokens: number): string[] {
  const items = gaps.map(({ file, reason }) => ({
    name: file,
    line: `- ${codeSpan(truncate(file, 120))}: ${firstSentence(reason, 200)}`,
  }));
  return linesThenNames(items, tokens, 'Also:');
}

export function dependencyLines({ dependencies }: PackageSource): string[] {
  const peers = dependencies.filter(({ peer }) => peer).map(({ name, range }) => `${name} ${range}`.trim());
  const own = dependencies.filter(({ peer }) => !peer).map(({ name }) => name);
  return [
    peers.length > 0 ? `- Peers, for you to install: ${codeSpan(fittingList(peers, 70))}` : [],
    own.length > 0 ? `- Its own: ${codeSpan(fittingList(own, 40))}` : [],
  ].flat();
}

// The parts of SKILL.md around the API itself.
import type { ApiModule } from '@skf/code-reader/api';
import { codeSpan, prose, truncate } from '@skf/core/safe-text';
import type { PackageSource } from '@skf/package-source/package-source';
import { allMembers, deprecationOf } from '../api/declarations';
import { depthOf } from '../api/homes';
import type { Library } from '../extract';
import { everydayness } from '../rank/everyday-words';
import type { KeyType } from '../rank/key-types';
import type { Mentions } from '../rank/mentions';
import type { RankedExport } from '../rank/rank-exports';
import { isBackDoor, isTypeOnly, looksInternal } from '../rank/score';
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
    const isOwnName = exported.name !== 'default' && exported.declaration.kind !== 'namespace';
    if (isOwnName && leading.length < 4) own.set(exported.module, [...leading, exported]);
  }
  const score = (name: string) => (own.get(name)?.[0]?.score ?? 0) - 2 * depthOf(name);
  const items = [...own]
    .filter(([name]) => name !== modules[0]?.name && !isBackDoor(name))
    .sort(([a], [b]) => score(b) - score(a))
    .map(([name, exports]) => ({
      name,
      line: `- ${codeSpan(name)}: ${codeSpan(exports.map((exported) => exported.name).join(', '))}`,
    }));
  const rest = modules
    .slice(1)
    .filter(({ name }) => !own.has(name))
    .map(({ name }) => name)
    .filter((name) => !isBackDoor(name))
    .sort((a, b) => depthOf(a) - depthOf(b));
  const repeats = rest.length > 0 ? [`- Others: ${codeSpan(fittingList(rest, 40))}`] : [];
  return [...linesThenNames(items, tokens, 'Also:'), ...repeats];
}

/** The sentence that says what to use instead, where the notice has one. */
const replacementIn = (notice: string) =>
  notice
    .slice(0, 1000)
    .split(/(?<=\.) (?=[A-Z])/)
    .find((sentence) => /\b(use|instead|replaced|renamed|favou?r)\b/i.test(sentence)) ?? notice;

/** Deprecated names of the main module, and deprecated members of the types shown, with what to use instead. */
export function deprecationLines(
  { modules: [main], dialect }: Library,
  types: KeyType[],
  mentions: Mentions,
  tokens: number,
): string[] {
  const exports = (main?.exports ?? []).flatMap((exported) => {
    const notice = deprecationOf(exported);
    const isValue = !isTypeOnly(exported.declaration);
    return notice === undefined
      ? []
      : {
          name: exported.name,
          notice,
          weight: (mentions.names.get(exported.name) ?? 0) + (isValue ? 1 + everydayness(exported.name) : 0),
        };
  });
  const owners = new Map(
    types
      .toReversed()
      .flatMap(({ declaration }) => allMembers(declaration).map((member) => [member, declaration.name])),
  );
  const members = [...owners]
    .reverse()
    .flatMap(([{ name, deprecated }, owner]) =>
      deprecated === undefined || looksInternal(name)
        ? []
        : { name: owner + dialect?.separator + name, notice: deprecated, weight: 1 + everydayness(name) },
    );
  const items = [...exports, ...members]
    .sort((a, b) => b.weight - a.weight || Number(Boolean(b.notice)) - Number(Boolean(a.notice)))
    .map(({ name, notice }) => ({
      name,
      line: `- ${codeSpan(name)}${notice && `: ${prose(truncate(replacementIn(notice), 130))}`}`,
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

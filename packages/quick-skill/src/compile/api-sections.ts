// Exports, members and options compete for the page by score, so that a library of functions and one
// of a single large object each spend it where their API is.
import { codeSpan } from '@skf/core/safe-text';
import { countTokens } from '@skf/skill-store/tokens';
import { lineage } from '../api/declarations';
import type { Library } from '../extract';
import type { KeyType, RankedMember } from '../rank/key-types';
import type { RankedExport } from '../rank/rank-exports';
import { looksInternal } from '../rank/score';
import { exportLine, memberLine, membersText, shapeOf } from './api-lines';
import { fitting, fittingList } from './budget';

export interface Ranking {
  ranked: RankedExport[];
  types: KeyType[];
  /** What a user calls an export: a default export has no name of its own. */
  shownAs(exported: RankedExport): string;
}

/** Below this score a line is shown only while the page has few. */
const worthALine = 1.5;
const fewLines = 40;
/** So many exports come before any member. */
const leadingExports = 4;
/** Tokens for the lists of names that got no line. */
const nameTokens = { exports: 220, members: 260 };

/** Members that are called in the same long way share the line of the first. */
function folded(members: RankedMember[]): (RankedMember & { alike: string[] })[] {
  const groups = new Map<unknown, RankedMember & { alike: string[] }>();
  for (const member of members) {
    const shape = shapeOf(member.declaration) ?? member;
    const group = groups.get(shape);
    if (group) group.alike.push(member.declaration.name);
    else groups.set(shape, { ...member, alike: [] });
  }
  return [...groups.values()];
}

export function apiSections(
  { modules, source }: Library,
  { ranked, shownAs, ...ranking }: Ranking,
  tokens: number,
) {
  const main = modules[0]?.name ?? source.name;
  const types = ranking.types.map((type) => ({ ...type, members: folded(type.members) }));
  const candidates = [
    ...ranked.map((exported, index) => ({
      of: exported as object,
      score: index < leadingExports ? Infinity : exported.score,
      line: () => exportLine(exported, shownAs(exported), main, source),
    })),
    ...types.flatMap(({ members }) =>
      members.map((member) => ({
        of: member as object,
        score: member.score,
        line: () => memberLine(member.declaration, member.alike),
      })),
    ),
  ]
    .sort((a, b) => b.score - a.score || 0)
    .filter(({ score }, index) => score >= worthALine || index < fewLines);
  const overhead = Math.min(
    tokens / 3,
    nameTokens.exports + Math.min(nameTokens.members, 90 * types.length) + 15 * types.length,
  );
  const lines = new Map(
    fitting(candidates, tokens - overhead, ({ line }) => line()).map(({ item, text }) => [item.of, text]),
  );

  const shownTypes = types.filter(({ members }) => members.some((member) => lines.has(member)));
  // Room that is left goes to the members of the other exports: in a small library, that is all of them.
  const covered = new Set(shownTypes.flatMap(({ declaration }) => lineage(declaration)));
  const bare = ranked.filter(
    (exported) =>
      lines.has(exported) &&
      !covered.has(exported.declaration) &&
      (exported.declaration.kind !== 'variable' ||
        (exported.declaration.members && exported.name !== 'default')),
  );
  const left = tokens - overhead - countTokens([...lines.values()].join('\n'));
  for (const { item, text } of fitting(bare, left, ({ declaration }) => membersText(declaration) ?? ''))
    if (text) lines.set(item, `${lines.get(item)}\n${text}`);

  const sections = shownTypes.map(({ declaration, from, isOptions, members }, index) => {
    const rest = new Set(
      members.flatMap((member) =>
        lines.has(member) || looksInternal(member.declaration.name) ? [] : member.declaration.name,
      ),
    );
    const returnedBy = from && !isOptions ? `, which ${codeSpan(`${shownAs(from)}()`)} returns` : '';
    const exported = ranked.find((each) => each.declaration === declaration);
    const home = exported && exported.module !== main ? ` (from ${codeSpan(exported.module)})` : '';
    return {
      isOptions,
      heading: `${isOptions ? '' : 'Members of '}${codeSpan(exported ? shownAs(exported) : declaration.name)}${home}${returnedBy}`,
      lines: [
        ...members.flatMap((member) => lines.get(member) ?? []),
        ...(rest.size > 0
          ? [
              `- Also: ${codeSpan(fittingList([...rest], Math.max(30, nameTokens.members / 2 / (index + 1))))}`,
            ]
          : []),
      ],
    };
  });
  const otherNames = ranked.flatMap((exported) =>
    exported.module === main && !lines.has(exported) && !/^(default$|_)/.test(exported.name)
      ? exported.name
      : [],
  );
  return {
    keyExports: ranked.flatMap((exported) => lines.get(exported) ?? []),
    otherNames: otherNames.length > 0 && codeSpan(fittingList(otherNames, nameTokens.exports)),
    types: sections.filter(({ isOptions }) => !isOptions),
    configuration: sections.filter(({ isOptions }) => isOptions),
  };
}

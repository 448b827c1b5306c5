import { template } from '@skf/core/template';
import { limits } from '@skf/skill-store/skill-rules';
import { countTokens } from '@skf/skill-store/tokens';
import { nameInCode } from '../api/declarations';
import { readDocs } from '../docs/package-docs';
import type { Library } from '../extract';
import { keyTypes } from '../rank/key-types';
import { countMentions } from '../rank/mentions';
import { rankExports } from '../rank/rank-exports';
import { aboutPackage, type Placement } from './about-package';
import { apiSections, type Ranking } from './api-sections';
import { importBlock } from './import-block';
import { dependencyLines, deprecationLines, entryPointLines, gapLines } from './notes';
import source from './skill.md.ejs';
import { usagePatterns } from './usage-patterns';

const render = template(source);

/** Room is left for MANUAL text. */
const room = { tokens: limits.tokens - 250, lines: limits.lines - 25 };

/** The most tokens that each lesser part takes. The API gets what is left. */
const shares = { usage: 1250, entryPoints: 220, deprecated: 200, gaps: 150 };

/** No text from a package can hold it, as control characters are taken out. */
const datePlace = '\0';

export interface SkillPage {
  /** The text before and after the date. */
  parts: string[];
  /** The most useful names, for the context snippet. */
  leadingNames: string[];
}

export function skillPage(library: Library, placement: Placement, contents: string[]): SkillPage {
  const { modules } = library;
  const docs = readDocs(library);
  const mentions = countMentions(library, docs);
  const ranked = rankExports(library, mentions);
  const ranking: Ranking = {
    ranked,
    types: keyTypes(ranked, mentions),
    shownAs: (exported) =>
      (exported.name === 'default' && mentions.aliases.get(exported.module)?.local) ||
      nameInCode(exported, exported.module),
  };
  const leadingNames = [...new Set(ranked.slice(0, 5).map(ranking.shownAs))];
  const fixed = {
    ...aboutPackage(library, placement, docs.introduction, leadingNames),
    contents,
    importBlock: importBlock(library, ranking, mentions),
    dependencies: dependencyLines(library.source),
    separator: library.dialect?.separator,
  };

  // The budgets are estimates, so a page that comes out too long is made again with less of everything.
  for (let scale = 1; ; scale *= 0.9) {
    const lesser = {
      ...fixed,
      usage: usagePatterns(library, docs.examples, ranking, mentions, shares.usage * scale),
      entryPoints: entryPointLines(modules, ranked, shares.entryPoints * scale),
      deprecated: deprecationLines(library, ranking.types, mentions, shares.deprecated * scale),
      gaps: gapLines(library, shares.gaps * scale),
    };
    const taken = countTokens(render({ ...lesser, keyExports: [''], types: [], configuration: [] }));
    const api = apiSections(library, ranking, (room.tokens - 60 - taken) * scale);
    const text = render({ ...lesser, ...api, date: datePlace });
    if (scale < 0.05 || (countTokens(text) <= room.tokens && text.split('\n').length <= room.lines))
      return { parts: text.split(datePlace), leadingNames };
  }
}

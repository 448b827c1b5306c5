import { codeBlock, codeSpan } from '@skf/core/safe-text';
import { template } from '@skf/core/template';
import { limits } from '@skf/skill-store/skill-rules';
import { countTokens } from '@skf/skill-store/tokens';
import { allMembers } from '../api/declarations';
import { readDocs } from '../docs/package-docs';
import type { Library } from '../extract';
import { keyTypes, optionTypes, rankMembers } from '../rank/key-types';
import { countMentions } from '../rank/mentions';
import { rankExports, type RankedExport } from '../rank/rank-exports';
import { exportLine } from './api-lines';
import { fitting, fittingList } from './budget';
import { dependencyLines, deprecationLines, entryPointLines, gapLines } from './notes';
import { aboutPackage, type Placement } from './about-package';
import source from './skill.md.ejs';
import { typeSection } from './type-sections';
import { usagePatterns } from './usage-patterns';

const render = template(source);

/** Room is left for MANUAL text. */
const pageTokens = limits.tokens - 250;

/** Each part's share of the page, in tokens. What one part leaves goes to the others. */
const shares = {
  exports: 1150,
  names: 200,
  types: 1150,
  usage: 1150,
  options: 250,
  entryPoints: 220,
  deprecated: 220,
  gaps: 150,
};

export interface SkillPage {
  text(date: string): string;
  /** The most useful names, for the context snippet. */
  leadingNames: string[];
}

export function skillPage(library: Library, placement: Placement, contents: string[]): SkillPage {
  const { source, modules, dialect } = library;
  const docs = readDocs(library);
  const mentions = countMentions(library, docs);
  const ranked = rankExports(modules, mentions);
  const options = optionTypes(ranked);
  const types = keyTypes(ranked, mentions, new Set(options));
  const main = modules[0]?.name ?? source.name;
  const shownAs = ({ name, module, declaration }: RankedExport) =>
    name === 'default' ? (mentions.aliases.get(module) ?? declaration.name) : name;
  const leadingNames = [...new Set(ranked.slice(0, 5).map(shownAs))];
  const about = aboutPackage(library, placement, docs.introduction, leadingNames);
  const deprecatedMembers = [
    ...new Set(types.slice(0, 3).flatMap(({ declaration }) => allMembers(declaration))),
  ].flatMap(({ name, deprecated }) =>
    deprecated === undefined ? [] : { name: `.${name}`, notice: deprecated },
  );

  function partsAt(scale: number) {
    const share = (part: keyof typeof shares) => shares[part] * scale;
    const worthShowing = ranked.filter(
      ({ module, score }, index) => module === main || score > 1 || index < 12,
    );
    const keyExports = fitting(worthShowing, share('exports'), (exported) =>
      exportLine(exported, shownAs(exported), main, source),
    );
    const otherNames = worthShowing
      .slice(keyExports.length)
      .flatMap(({ module, name }) => (module === main ? name : []));
    const parts = types.reduce((sum, _, index) => sum + 1 / (index + 2), 0);
    return {
      keyExports: keyExports.map(({ text }) => text),
      otherNames: otherNames.length > 0 && codeSpan(fittingList(otherNames, share('names'))),
      keyTypes: types.map(({ declaration, from, members }, index) =>
        typeSection(
          `Members of ${codeSpan(declaration.name)}${from ? `, which ${codeSpan(`${shownAs(from)}()`)} returns` : ''}`,
          members,
          share('types') / (index + 2) / parts,
        ),
      ),
      configuration: options.map((type) =>
        typeSection(
          codeSpan(type.name),
          rankMembers(allMembers(type), mentions),
          share('options') / options.length,
        ),
      ),
      usage: usagePatterns(library, docs.examples, ranked, mentions, Math.min(share('usage'), 2000)),
      entryPoints: entryPointLines(modules, ranked, share('entryPoints')),
      deprecated: deprecationLines(modules[0], deprecatedMembers, mentions, share('deprecated')),
      gaps: gapLines(library, share('gaps')),
    };
  }

  const fixed = {
    ...about,
    contents,
    importBlock: dialect && codeBlock(importLines(ranked, shownAs, dialect), dialect.fence),
    dependencies: dependencyLines(source),
    separator: dialect?.separator,
  };
  const pageAt = (scale: number) => {
    const parts = partsAt(scale);
    const text = (date: string) => render({ ...fixed, ...parts, date });
    const sample = text('2000-01-01');
    return {
      text,
      fullness: Math.max(countTokens(sample) / pageTokens, sample.split('\n').length / (limits.lines - 25)),
    };
  };
  let scale = 0.9;
  let page = pageAt(scale);
  if (page.fullness < 0.9) page = pageAt((scale = Math.min(2.5, scale / page.fullness ** 1.5)));
  while (page.fullness > 1 && scale > 0.05) page = pageAt((scale *= 0.96 / page.fullness));
  return { text: page.text, leadingNames };
}

/** How to import the leading names. */
function importLines(
  ranked: RankedExport[],
  shownAs: (exported: RankedExport) => string,
  dialect: NonNullable<Library['dialect']>,
): string {
  const leading = ranked
    .slice(0, 5)
    .filter(
      ({ score, declaration }, index) =>
        index === 0 || (score > 3 && !['interface', 'type'].includes(declaration.kind)),
    );
  return [...new Set(leading.map(({ module }) => module))]
    .map((module) => {
      const exports = leading.filter((exported) => exported.module === module);
      const whole = exports.find(({ name }) => name === 'default');
      const names = whole ? [] : exports.map(({ name }) => name);
      return dialect.importStatement(module, names, whole && shownAs(whole));
    })
    .join('\n');
}

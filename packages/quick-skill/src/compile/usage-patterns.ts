import type { Declaration, Export } from '@skf/code-reader/api';
import { codeBlock, prose, truncate } from '@skf/core/safe-text';
import { countTokens } from '@skf/skill-store/tokens';
import { allMembers, deprecationOf } from '../api/declarations';
import type { ExampleImport } from '../dialects/dialect';
import type { Example } from '../docs/package-docs';
import type { Library } from '../extract';
import type { Mentions } from '../rank/mentions';
import type { Ranking } from './api-sections';

const most = 10;

/** Tells an import of this package that would fail, or that is deprecated, from one that works. */
function importChecker({ modules, dialect, source }: Library) {
  const exportsOf = new Map(modules.map(({ name, exports }) => [name, exports]));
  const separator = dialect?.separator ?? '.';
  const roots = [
    ...new Set([
      source.name,
      ...modules.map(({ name }) => (source.ecosystem === 'npm' ? source.name : name.split(separator)[0])),
    ]),
  ];
  const isOurs = (module: string) =>
    roots.some(
      (root) => module === root || module.startsWith(root + (source.ecosystem === 'npm' ? '/' : separator)),
    );
  const inside = ({ declaration }: Export) => [...allMembers(declaration), ...(declaration.exports ?? [])];
  const works = ({ module, name }: ExampleImport): boolean => {
    const exports = exportsOf.get(module);
    // A style sheet has no exports, and `use crate::Enum::Variant` names no module.
    if (!exports) return /\.(css|json)$/.test(module) || (separator === '::' && /::[A-Z]\w*$/.test(module));
    if (name === undefined || exportsOf.has(module + separator + name)) return true;
    const exported = exports.find((each) => each.name === name);
    if (exported) return deprecationOf(exported) === undefined;
    // CommonJS hands over its default's members as names.
    return exports.some(
      (each) => each.name === 'default' && inside(each).some((member) => member.name === name),
    );
  };
  return { isOurs, works };
}

function patternText({ title, lead = '', code, language }: Example, withTitle: boolean): string {
  const sentence = lead.length > 25 && lead.length < 200 && !/https?:/.test(lead) ? prose(lead) : [];
  return [withTitle ? `### ${prose(truncate(title, 80))}` : [], sentence, codeBlock(code, language)]
    .flat()
    .join('\n\n');
}

const isSetUpOnly = (code: string) =>
  code
    .split('\n')
    .every(
      (line) =>
        !line.trim() ||
        /^\s*(>>> )?(\/\/|# |import |use |from |declare )|require\(['"][^)]*\);?\s*$/.test(line),
    );

const basic =
  /^\W*(an? )?(basic |simple )?(usage|(usage )?examples?|quick ?start|getting started|synopsis)\W*$/i;
const aside = /install|security|advanced|legacy|faq|troubleshoot/i;

/** How likely an example is to be what a newcomer needs, from where it stands. */
function trustIn(
  { from, headings, owner, code }: Example,
  order: number,
  scores: Map<Declaration, number>,
): number {
  if (from === 'comment') {
    const showsMisuse = /=> \w*Error\b|\b(unwrap_err|is_err)\(|^Traceback/m.test(code);
    return Math.min(0.8, Math.max(0, (owner && scores.get(owner)) ?? 0) / 8) * (showsMisuse ? 0.1 : 1);
  }
  const isAside = headings.some((heading) => aside.test(heading));
  const standing = basic.test(headings.at(-1) ?? '')
    ? 2
    : isAside
      ? 0.3
      : headings.some((heading) => basic.test(heading))
        ? 1.6
        : 1;
  return (from === 'readme' ? 1 + 2 / (1 + order) : 0.3) * standing;
}

const linesOf = ({ code }: Example) =>
  code.split('\n').flatMap((line) => (/\w/.test(line) ? line.trim() : []));

/** A README, a guide and a doc comment often hold the same example with small changes. */
function repeats(example: Example, earlier: Example): boolean {
  const [lines, seen] = [linesOf(example), new Set(linesOf(earlier))];
  return lines.filter((line) => seen.has(line)).length >= 0.7 * lines.length;
}

/** The package's own examples that, within the budget, show the most of its leading names. */
export function usagePatterns(
  library: Library,
  examples: Example[],
  { ranked, types }: Ranking,
  mentions: Mentions,
  tokens: number,
): string[] {
  const { isOurs, works } = importChecker(library);
  const worth = new Map(
    ranked
      .slice(0, 40)
      .map(({ name }, index) => [name, 4 / (1 + index / 4)] as const)
      .reverse(),
  );
  for (const { declaration, score } of types.flatMap(({ members }) => members).reverse())
    worth.set(`.${declaration.name}`, Math.max(0, score) / 4);

  const scores = new Map(ranked.map(({ declaration, score }) => [declaration, score]));

  const candidates = examples.flatMap((example, order) => {
    const ours = example.imports.filter(({ module }) => isOurs(module));
    const reachesInside = example.imports.some(({ module }) => module.startsWith('../'));
    if ((library.modules.length > 0 && !ours.every(works)) || reachesInside || isSetUpOnly(example.code))
      return [];
    const trust = trustIn(example, order, scores) * (ours.length > 0 ? 1.3 : 1);
    return {
      example,
      order,
      used: [...(mentions.used.get(example) ?? [])],
      trust,
      size: Math.max(60, example.code.length / 3),
    };
  });

  // The README's plainest whole program is the one to start from; without one, the leading export's own.
  const [plainest] = candidates
    .filter(
      ({ example }) => example.from === 'readme' && example.imports.some(({ module }) => isOurs(module)),
    )
    .sort((a, b) => b.trust / (600 + b.size) - a.trust / (600 + a.size));
  const opening = plainest ?? candidates.find(({ example }) => example.owner === ranked[0]?.declaration);
  if (opening) Object.assign(opening, { trust: 100, order: -1 });

  const chosen: typeof candidates = [];
  let room = tokens;
  while (chosen.length < most) {
    const gain = ({ used, trust, size }: (typeof candidates)[number]) =>
      (trust *
        (library.modules.length === 0 ? 1 : used.reduce((sum, name) => sum + (worth.get(name) ?? 0), 0))) /
      Math.sqrt(size);
    const [best] = candidates
      .filter((each) => each.size <= room)
      .map((each) => ({ each, gain: gain(each) }))
      .sort((a, b) => b.gain - a.gain);
    if (!best || best.gain < 0.03) break;
    candidates.splice(candidates.indexOf(best.each), 1);
    const cost = countTokens(patternText(best.each.example, true));
    if (cost > room || chosen.some(({ example }) => repeats(best.each.example, example))) continue;
    room -= cost;
    chosen.push(best.each);
    for (const other of candidates)
      if (other.example.from === 'comment')
        other.trust *= other.example.owner === best.each.example.owner ? 0.3 : 0.85;
    for (const name of best.each.used) worth.set(name, (worth.get(name) ?? 0) / 5);
  }
  return chosen
    .sort((a, b) => a.order - b.order)
    .map(({ example }, index) => patternText(example, example.title !== chosen[index - 1]?.example.title));
}

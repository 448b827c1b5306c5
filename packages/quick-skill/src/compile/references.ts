import { codeSpan, truncate } from '@skf/core/safe-text';
import { template } from '@skf/core/template';
import { limits } from '@skf/skill-store/skill-rules';
import { countTokens } from '@skf/skill-store/tokens';
import type { Library } from '../extract';
import { fittingLines } from './budget';
import source from './reference.md.ejs';
import { referenceEntries, type ReferenceEntry } from './reference-entries';

export interface References {
  /** By path in the skill. */
  files: Record<string, string>;
  /** Lines for SKILL.md that say which file holds what. */
  contents: string[];
}

interface Page {
  first: string;
  last: string;
  parts: string[];
}

const render = template<{ title: string; parts: string[] }>(source);
const pageTokens = limits.referenceTokens - 700;
const contentsTokens = 300;

/** An entry is split only where it is larger than a page. */
function paginate(entries: ReferenceEntry[]): Page[] {
  const pages: Page[] = [];
  let room = 0;
  for (const { key, heading, lines } of entries) {
    const costs = lines.map((line) => countTokens(line) + 1);
    const title = `\n## ${heading}\n`;
    const titleCost = countTokens(title);
    const whole = costs.reduce((sum, cost) => sum + cost, titleCost);
    if (whole > room && whole <= pageTokens) room = 0;
    lines.forEach((line, index) => {
      const cost = costs[index] ?? 0;
      const turns = cost + (index === 0 ? titleCost : 0) > room;
      if (turns) {
        pages.push({ first: key, last: key, parts: [] });
        room = pageTokens;
      }
      const page = pages.at(-1) as Page;
      if (turns || index === 0) {
        page.parts.push(index === 0 ? title : `\n## ${heading} (continued)\n`);
        room -= titleCost;
      }
      page.parts.push(line);
      page.last = key;
      room -= cost;
    });
  }
  return pages;
}

export function references(library: Library): References {
  const { main, others } = referenceEntries(library);
  const files: Record<string, string> = {};

  function series(prefix: string, title: string, entries: ReferenceEntry[]) {
    const pages = paginate(entries);
    return pages.map(({ first, last, parts }, index) => {
      const name = `${prefix}${pages.length > 1 ? `-${index + 1}` : ''}.md`;
      const range =
        codeSpan(truncate(first, 60)) + (last === first ? '' : ` to ${codeSpan(truncate(last, 60))}`);
      files[`references/${name}`] = render({
        title: `${codeSpan(library.source.name)} ${title}: ${range}`,
        parts,
      });
      return { name, range, first };
    });
  }

  function contentsOf(prefix: string, subject: string, label: string, entries: ReferenceEntry[]): string[] {
    const pages = series(prefix, subject, entries);
    const links = pages.map(({ name, first }) => `[${codeSpan(truncate(first, 60))}](references/${name})`);
    if (links.length === 0) return [];
    // A list in which several files start at the same place would not say which to open.
    const isTelling = new Set(pages.map(({ first }) => first)).size > 0.75 * pages.length;
    if (pages.length < 5 || (isTelling && fittingLines(links, contentsTokens).length === links.length))
      return [`- ${label}, in alphabetical files that start at ${links.join(', ')}`];
    // Too many files to list in SKILL.md: grep stays the one-step route, and an index lists them.
    const index = {
      key: prefix,
      heading: 'Files',
      lines: pages.map(({ name, range }) => `- [${name}](${name}): ${range}`),
    };
    return series(`${prefix}-index`, 'index', [index]).map(
      ({ name }) => `- [${name}](references/${name}): the ${subject} in each of ${pages.length} files`,
    );
  }

  return {
    files,
    contents: [
      ...contentsOf('api', 'names', `Names of ${codeSpan(library.modules[0]?.name ?? '')}`, main),
      ...contentsOf('modules', 'entry points', 'Other entry points', others),
    ],
  };
}

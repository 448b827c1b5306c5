// The generated part of a compass document: a table of the directions, and their graph.
import { SkfError } from '../errors';
import { codeSpan, tableCell } from '../safe-text';
import { template } from '../template';
import { lineEndOf, withLineEnd } from '../text-file';
import source from './catalogue.ejs';
import { describeMatcher, ruleKinds, type Compass, type Direction } from './compass';
import { linksOf } from './direction-links';
import { mermaidGraphs } from './mermaid-graph';

const [open, close] = ['<!-- skf:catalogue -->', '<!-- /skf:catalogue -->'];

const render = template<{
  focus?: string;
  rows: { direction: Direction; rules: string[] }[];
  graphs: string[];
  isLinked: boolean;
}>(source);

/** The document with its generated section up to date. Where it has none, one is added at the end. */
export function withCatalogue(document: string, { file, focus, directions }: Compass): string {
  const catalogue = render({
    focus,
    rows: directions.map((direction) => ({ direction, rules: ruleLines(direction) })),
    graphs: mermaidGraphs(directions),
    isLinked: linksOf(directions).length > 0,
  });
  const section = `${open}\n${catalogue}${close}`;
  const lineEnd = lineEndOf(document);
  const [first, second, third] = document.matchAll(/^<!-- \/?skf:catalogue -->(?=[ \t]*$)/gm);
  if (!first) return document + withLineEnd(`${document.endsWith('\n') ? '' : '\n'}\n${section}\n`, lineEnd);
  const holdsData = /^\s*---(end-)?compass-data---/im.test(document.slice(first.index, second?.index));
  if (first[0] !== open || second?.[0] !== close || third || holdsData)
    throw new SkfError(
      `${file}:${document.slice(0, first.index).split('\n').length}: the markers of the generated section are broken.`,
      `Keep one line ${open} and, after it, one line ${close}, with the data block outside them; or delete both.`,
    );
  return (
    document.slice(0, first.index) +
    withLineEnd(section, lineEnd) +
    document.slice(second.index + close.length)
  );
}

function ruleLines({ rules }: Direction): string[] {
  const lists = [
    ...ruleKinds.map((rule) => [rule, rules?.[rule].map(describeMatcher) ?? []] as const),
    ['in', rules?.scope ?? []] as const,
  ];
  return lists
    .filter(([, items]) => items.length > 0)
    .map(([label, items]) => {
      const more = items.length > 4 ? ` and ${items.length - 3} more` : '';
      return tableCell(`${label}: ${(more ? items.slice(0, 3) : items).map(codeSpan).join(', ')}${more}`);
    });
}

import { markdownBlocks } from '@skf/core/markdown';
import type { Doc } from '../api';
import { tokensOf } from './lexing';

const itemPath = /^(?:\w+@)?((?:\w+::)*\w+(?:\(\)|!)?)$/;

/** Links to items become code spans, and other links their text. */
function withoutLinks(paragraph: string): string {
  const spanOrLink = /(`+)[^`]*\1|!?\[((?:`[^`]*`|[^[\]`]){1,200})\](\[[^[\]]*\]|\((?:[^()]|\(\))*\))?/g;
  return paragraph.replace(spanOrLink, (all: string, ticks?: string, label = '', target?: string) => {
    if (ticks) return all;
    if (all[0] === '!') return '';
    const text = String(label).replace(/^`\w+@/, '`');
    const path = itemPath.exec(text)?.[1];
    const isItem = path && /[_!(:]|^[A-Z]/.test(path) && !target?.includes('/');
    return isItem ? `\`${path}\`` : target || text.includes('`') || /^[a-z][\w -]+$/i.test(text) ? text : all;
  });
}

const isDecoration = (paragraph: string) => /^(\[?!\[|<(?!\w+:))/.test(paragraph);
const doctestWord = /^(rust|rs|no_run|ignore.*|should_panic|edition\d+|test_harness|standalone_crate|)$/;

function bracketsPair(code: string): boolean {
  let depth = 0;
  for (const token of tokensOf(code)) {
    depth += '([{'.includes(token) ? 1 : ')]}'.includes(token) ? -1 : 0;
    if (depth < 0) return false;
  }
  return depth === 0;
}

const wordsOf = (lines: Line[]) => new Set(tokensOf(lines.map(({ text }) => text).join('\n')));

interface Line {
  text: string;
  hidden: boolean;
}

const joined = (lines: Line[]) =>
  lines
    .map(({ text }) => text)
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();

/**
 * What the docs show, with the hidden imports and one-line `let`s that it depends on. Where the shown lines
 * alone are not whole, all are kept.
 */
function fromDoctest(code: string): string {
  const unwrapped = code.replace(/^# +use [^;]{1,500};/gm, (use) => use.replace(/\n#? */g, ' '));
  const lines = unwrapped.split('\n').map((line) => ({
    text: line.replace(/^(\s*)#(?: |$|(?=#))/, '$1').trimEnd(),
    hidden: /^\s*#( |$)/.test(line),
  }));
  const shown = lines.filter(({ hidden }) => !hidden);
  if (!bracketsPair(joined(shown))) return joined(lines);
  const isImport = ({ text }: Line) => /^use (?!super|crate|self).*;$/.test(text);
  const [shownWords, scaffolding] = [
    wordsOf(shown),
    wordsOf(lines.filter((line) => line.hidden && !isImport(line))),
  ];
  const isNeeded = (line: Line) => {
    // A trait is imported for its methods, so an import that nothing names stays.
    const imported = isImport(line) ? (line.text.match(/\w+(?= ?[,;}])/g) ?? []) : undefined;
    if (imported)
      return imported.some((name) => shownWords.has(name)) || !imported.some((name) => scaffolding.has(name));
    const bound = /^\s*let (?:mut )?([a-z]\w*)\b(?!.*(?:unimplemented|todo|panic)!).*;$/.exec(line.text)?.[1];
    return bound !== undefined && shownWords.has(bound);
  };
  let indent = '';
  const kept = lines.toReversed().flatMap((line) => {
    if (line.hidden) return isNeeded(line) ? { ...line, text: indent + line.text.trim() } : [];
    if (line.text) indent = /^\s*/.exec(line.text)?.[0] ?? '';
    return line;
  });
  return joined(shown) && joined(kept.reverse());
}

export function readDocComment(text: string): Doc {
  if (!text.trim()) return {};
  // Without examples, only the opening paragraph is wanted.
  const opening = /```|~~~|\n\n {4}/.test(text)
    ? undefined
    : /^\w.*(\n.+)*(?<![-=]{3})(?=\n\n|$)/.exec(text)?.[0];
  const lines = (opening ?? text).split('\n');
  const indent = lines.reduce(
    (least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least),
    Infinity,
  );
  const blocks = markdownBlocks(lines.map((line) => line.slice(indent)).join('\n'));
  const first = blocks.find((block) => block.type === 'paragraph' && !isDecoration(block.text));
  const examples = blocks.flatMap((block) => {
    const isDoctest =
      block.type === 'code' && block.info.split(/[,\s]+/).every((word) => doctestWord.test(word));
    return (isDoctest && fromDoctest(block.text)) || [];
  });
  return {
    summary: first?.type === 'paragraph' ? withoutLinks(first.text.replace(/\s+/g, ' ')).trim() : undefined,
    examples: examples.length > 0 ? examples : undefined,
  };
}

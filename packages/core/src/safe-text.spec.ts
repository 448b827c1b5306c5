import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { runInNewContext } from 'node:vm';
import {
  codeBlock,
  codeSpan,
  oneLine,
  plainText,
  prose,
  tableCell,
  truncate,
  verbatimFence,
} from './safe-text';

const markdown = new MarkdownIt({ html: true });
const pieces = [
  '!',
  '`',
  '```',
  'ls',
  ' ',
  '\n',
  '\r',
  '$',
  'ARGUMENTS',
  '{CLAUDE_X}',
  '@',
  './secret',
  '<!--',
  '-->',
  '<',
  '!--',
  'b>',
  '\u200b',
  '\u202e',
  '\u{e0041}',
  '\x1b',
  '\\',
  '#',
  '|',
  '[',
  ']',
  '(',
  ')',
  '*',
  '_',
  '1.',
  '-',
  '&amp;',
  '~~~',
];
const hostile = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(''));
const holds = (check) => fc.assert(fc.property(hostile, check), { seed: 1, numRuns: 2000 });
const directive = /!`|```!|\$ARGUMENTS|\$\{CLAUDE_|<!--|\p{Default_Ignorable_Code_Point}|[^\P{Cc}\n\t]/u;
const inlineTokens = (text) => markdown.parseInline(text, {})[0].children;

it.each([codeSpan, codeBlock, (code) => codeBlock(code, 'ts'), plainText, prose])(
  '%p leaves no directive',
  (safe) => {
    holds((text) => void expect(safe(text)).not.toMatch(directive));
  },
);

it.each([plainText, prose])('%p gives one paragraph with no HTML, link or import', (safe) => {
  holds((text) => {
    const safeText = safe(text);
    expect(markdown.parse(safeText, {}).map(({ type }) => type)).toEqual(
      safeText ? ['paragraph_open', 'inline', 'paragraph_close'] : [],
    );
    expect(
      inlineTokens(safeText)
        .map(({ type }) => type)
        .join(),
    ).not.toMatch(/html|link|image/);
    expect(safeText.replace(/(?<![\\`])(`+)(?!`).+?(?<!`)\1(?!`)/g, 'code')).not.toMatch(/(^|\s)@\S/);
  });
});

it('shows plain text exactly as it was', () => {
  holds(
    (text) =>
      void expect(
        inlineTokens(plainText(text))
          .map(({ content }) => content)
          .join(''),
      ).toBe(oneLine(text)),
  );
});

it('keeps any text inside its fence, its span and its table cell', () => {
  holds((text) => {
    expect(markdown.parse(codeBlock(text), {})).toHaveLength(1);
    expect(markdown.parse(verbatimFence(text), {})).toHaveLength(1);
    expect(inlineTokens(codeSpan(text)).map(({ type }) => type)).toEqual(['code_inline']);
    for (const safe of [codeSpan, plainText]) {
      expect(markdown.render(`| a | b |\n|---|---|\n| ${tableCell(safe(text))} | end |`)).toContain(
        '<td>end</td>',
      );
    }
  });
});

it('keeps what code means', () => {
  expect(markdown.renderInline(prose('Use `bail!` to stop.'))).toBe('Use <code>bail!</code> to stop.');
  const code = "[`Hello!`, !`a`, '$ARGUMENTS', '<!-- x -->', 'a\u200bb']";
  const [{ content }] = markdown.parse(codeBlock(code, 'js'), {});
  expect(JSON.stringify(runInNewContext(content))).toBe(JSON.stringify(runInNewContext(code)));
});

it('cuts text between characters', () => {
  expect(truncate('ab😀😀', 4)).toBe('ab…');
  expect(truncate('abcd', 4)).toBe('abcd');
});

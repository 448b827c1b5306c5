import { inlineMarkdown } from '@skf/code-reader/python/docstring';
import { verbatimFence } from '@skf/core/safe-text';

const isAdornment = (line = '') => /^([=\-~^"'*+#`])\1{2,}\s*$/.test(line);
const indentOf = (line: string) => line.search(/\S/);

/** Substitutions such as |badge| stand for images. */
const asMarkdown = (line: string) => inlineMarkdown(line.replace(/\|[\w -]{1,40}\|_{0,2}/g, ''));

/** The headings, paragraphs and code of a reStructuredText README, as Markdown. Other directives are dropped. */
export function restructuredTextAsMarkdown(text: string): string {
  const lines = text.split(/\r?\n/);
  const markdown: string[] = [];
  let at = 0;
  /** Consumes the lines indented under the current one. */
  const indented = () => {
    const depth = indentOf(lines[at] ?? '');
    const block: string[] = [];
    for (
      let next = lines[at + 1];
      next !== undefined && (!next.trim() || indentOf(next) > depth);
      next = lines[++at + 1]
    )
      block.push(next);
    const body = block.slice(
      Math.max(
        0,
        block.findIndex((line) => line.trim() && !/^\s*:[\w-]+:/.test(line)),
      ),
    );
    const margin = indentOf(body[0] ?? '');
    return body
      .map((line) => line.slice(margin))
      .join('\n')
      .trim();
  };
  for (; at < lines.length; at++) {
    const line = lines[at] ?? '';
    const directive = /^\s*\.\. (?:(?:code-block|code|sourcecode|doctest)::\s*(\S*))?/.exec(line);
    if (directive) {
      const body = indented();
      if (directive[1] !== undefined) markdown.push('', verbatimFence(body, directive[1]), '');
    } else if (line.trimStart().startsWith('>>> ')) {
      const session = [line];
      while (lines[at + 1]?.trim()) session.push(lines[++at] ?? '');
      markdown.push(
        '',
        verbatimFence(session.map((row) => row.slice(indentOf(line))).join('\n'), 'pycon'),
        '',
      );
    } else if (line.trimEnd().endsWith('::')) {
      markdown.push(asMarkdown(line.trim().replace(/\s::$|^::$|:$/, '')), '', verbatimFence(indented()), '');
    } else if (line.trim() && !isAdornment(line) && isAdornment(lines[at + 1])) {
      markdown.push('', `## ${asMarkdown(line.trim())}`, '');
    } else if (!isAdornment(line)) markdown.push(asMarkdown(line.trim()));
  }
  return markdown.join('\n');
}

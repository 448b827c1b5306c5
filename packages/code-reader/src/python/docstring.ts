// Docstrings come as reStructuredText, Markdown, or Google and NumPy sections, often mixed.
import type { Doc } from '../api';
import { stringValue } from './signature';

const indentOf = (line: string) => line.length - line.trimStart().length;

function dedent(lines: string[]): string[] {
  const least = lines.reduce((most, line) => (line.trim() ? Math.min(most, indentOf(line)) : most), Infinity);
  return lines.map((line) => line.slice(least).trimEnd());
}

/** The lines under this one that are indented further. */
function blockUnder(lines: string[], index: number): string[] {
  const indent = indentOf(lines[index] ?? '');
  let end = index + 1;
  while (end < lines.length && (!lines[end] || indentOf(lines[end] ?? '') > indent)) end++;
  return lines.slice(index + 1, end);
}

function roleText(role: string, target: string): string {
  const label = /^(.+?) <[^<>]*>$/.exec(target)?.[1];
  if (/^(pep|rfc)$/.test(role)) return `${role.toUpperCase()} ${target}`;
  if (/^(ref|doc|term|abbr)$/.test(role)) return label ?? target;
  return `\`${label ?? target.replace(/^~.*\.|^[~!.]/, '')}\``;
}

/** One line of Markdown, in which roles, literals and cross-references are code spans. */
export function inlineMarkdown(text: string): string {
  const line = text.replace(/\s+/g, ' ').trim();
  if (!/[`[]|::$/.test(line)) return line;
  return line
    .replace(/(?::\w{1,20})?:(\w{1,20}):`([^`]+)`/g, (_, role: string, target: string) =>
      roleText(role, target),
    )
    .replace(/``([^`]+)``/g, '`$1`')
    .replace(/`([^`<]+?)(?: <[^`<>]*>)?`__?(?!\w)/g, '$1')
    .replace(/\[([^[\]]+)\]\[[\w.]*\]/g, (all, label: string, at: number, whole: string) =>
      /[\w\]]/.test(whole[at - 1] ?? '') ? all : label,
    )
    .replace(/ ?::$/, '.');
}

const startsBlock =
  /^\s*(:\w[^:`]*:(?!`)|@(param|return|type)|>>>|```|\.\. |!!! |(Args|Arguments|Parameters|Returns|Raises|Examples?|Usage|Attributes|Yields):+$)/;
const underline = /^\s*([-=~^*#])\1{2,}$/;

/** The first paragraph of prose: not a title, a field list, a directive or an admonition. */
function summaryOf(lines: string[]): string | undefined {
  const paragraph: string[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? '';
    const isTitle = underline.test(line) || underline.test(lines[index + 1] ?? '') || /^#+ /.test(line);
    if (line && !isTitle && !startsBlock.test(line)) paragraph.push(line);
    else if (paragraph.length > 0) break;
    else if (/^(\.\. |!!! )/.test(line)) index += blockUnder(lines, index).length;
    else if (line && (!isTitle || /^(Parameters|Returns|Attributes|Examples)$/.test(line))) break;
  }
  return inlineMarkdown(paragraph.join(' ')) || undefined;
}

/** A session as a program: prompts go, and what it printed becomes comments. */
function fromDoctest(lines: string[]): string[] {
  return dedent(lines).map((line) => {
    const code = /^(?:>>>|\.\.\.)(?: (.*)|$)/.exec(line);
    return code ? (code[1] ?? '').replace(/ *# *doctest:.*/, '') : line && `# ${line}`;
  });
}

const isPython = (language: string) => /^(py|python3?|pycon|ipython3?)$/i.test(language);
const looksLikePython = (code: string) =>
  /^(>>> |(from \S+ )?import \w|@\w|(async )?(def|class|with|for) .*:$|[\w.[\]"', ]+ = \S|(await )?[\w.]+\(|try:)/.test(
    code.replace(/^(#.*\n+)+/, ''),
  );

/** The code block that this line opens: its language ('' if not given), its lines, and how many to skip. */
function codeAt(lines: string[], index: number): [string, string[], number] | undefined {
  const line = lines[index]?.trim() ?? '';
  const until = (isEnd: (other: string, at: number) => boolean) => {
    let end = index + 1;
    while (end < lines.length && !isEnd(lines[end]?.trim() ?? '', end)) end++;
    return end;
  };
  if (line.startsWith('>>>')) {
    const end = until(
      (other, at) => other.startsWith('```') || (!other && !/^\s*>>>/.test(lines[at + 1] ?? '')),
    );
    return ['python', lines.slice(index, end), end - index - 1];
  }
  if (line.startsWith('```')) {
    const end = until((other) => other.startsWith('```'));
    return [/^`+ ?\{?\.?(\w*)/.exec(line)?.[1] ?? '', lines.slice(index + 1, end), end - index];
  }
  const directive = /^\.\. (?:code-block|code|sourcecode|testcode)::\s*(\S*)/.exec(line);
  if (!directive && (line.startsWith('..') || !/::$|^(Examples?|Usage):$/.test(line))) return undefined;
  const block = blockUnder(lines, index);
  const code = block.filter((other) => !/^\s*:[\w-]+:( |$)/.test(other));
  const isCode = directive || looksLikePython(dedent(code).join('\n').trim());
  return isCode ? [directive?.[1] ?? '', code, block.length] : undefined;
}

function examplesIn(lines: string[]): string[] | undefined {
  const examples: string[] = [];
  for (let index = 0; index < lines.length; index++) {
    if (!/>>>|```|:$|:: /.test(lines[index] ?? '')) continue;
    const [language = '', block = [], length = 0] = codeAt(lines, index) ?? [];
    index += length;
    if (block.length === 0) continue;
    const isSession = block.find(Boolean)?.trim().startsWith('>>>');
    const code = (isSession ? fromDoctest(block) : dedent(block)).join('\n').trim();
    if (code && (isSession || isPython(language) || (!language && looksLikePython(code))))
      examples.push(code);
  }
  return examples.length > 0 ? examples : undefined;
}

/** A notice that is indented belongs to a parameter, and so does one that says so. */
function noticeIn(lines: string[]): string | undefined {
  const marker = /^(?:\.\. deprecated:: *v?[\d.]*|!!! \w+ "Deprecated"|Deprecated:$)/;
  const index = lines.findIndex((line) => marker.test(line));
  if (index < 0) return undefined;
  const text = [lines[index]?.replace(marker, ''), ...blockUnder(lines, index)].join('\n').trim();
  const notice = inlineMarkdown(text.split('\n\n')[0] ?? '');
  return /^[^.]*\b(param(eter)?|argument|keyword|option)s?\b/.test(notice) && !/^(Use|Will)/.test(notice)
    ? undefined
    : notice;
}

/** `literal` is the docstring as it is written in the source. */
export function readDocstring(literal: string | undefined): Doc {
  if (!literal) return {};
  const text = stringValue(literal);
  const hasExamples = />>>|```|::(?<!\.\. version\w+::)|(Examples?|Usage):/.test(text);
  const saysDeprecated = /[dD]eprecated|DEPRECATED/.test(text);
  // Most docstrings are wanted only for the paragraph that they open with.
  const opening =
    hasExamples || saysDeprecated ? undefined : /^\s*\w[^]*?(?=\n *\n(?<![-=~^*#]\n *\n)|$)/.exec(text)?.[0];
  const [first = '', ...rest] = (opening ?? text).split('\n');
  const lines = [first.trim(), ...dedent(rest)];
  const summary = summaryOf(lines);
  const opensWithNotice = /^\W*(deprecated\b(?! (param|arg))|this \w+ (is|has been) deprecated)/i.test(
    summary ?? '',
  );
  return {
    summary,
    examples: hasExamples ? examplesIn(lines) : undefined,
    deprecated: saysDeprecated ? (noticeIn(lines) ?? (opensWithNotice ? summary : undefined)) : undefined,
  };
}

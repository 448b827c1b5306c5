import { isUtf8 } from 'node:buffer';
import { join } from 'node:path';
import { fileError } from '../errors';
import type { FileChange } from '../file-changes';
import { oneLine, plainText } from '../safe-text';
import { lineEndOf, megabyte, readBytes, readText, withLineEnd } from '../text-file';
import { isUtf16 } from './decision';

export const preferencesFile = 'forge-memory/preferences.md';

export interface BuildPath {
  letter: string;
  name: string;
}

export interface RememberedPath {
  letter?: string;
  /** Labels vary between writers, so this serves only for a letter that skf does not know. */
  name?: string;
  /** Why a path that is written down could not be taken. */
  warnings: string[];
}

/** `KEY: value`, `**Key:** value`, `KEY=value` or `| KEY | value |`: all up to the value, then the value. */
const field = (key: string) =>
  new RegExp(
    `(?<![a-z])(${key}[*_\`"']{0,3}[ \\t]*[:=|](?:[ \\t\\0]*\\0(?=[ \\t]*\\w))?[ \\t*_\`"']*)([^|\\0\\r\\n]*)`,
    'gi',
  );
const buildPathField = field('build[ _-]?path');
const pathNameField = field('path[ _-]?name');
const stamp = /(<!-- *copilotforge: *path=)([a-z])\b/gi;
const letterValue = /^([Pp]ath +)?([A-Z](?![\p{L}\d/]|:\\|-[A-Z]\b)|[a-z](?![\p{L}\d/]|:\\| +\p{L}))/u;

interface Mention {
  key: string;
  value: string;
  /** Where the value starts. */
  at: number;
  lineStart: number;
  line: number;
}

/** The fields outside comments, where templates keep their samples. A comment, blanked to NULs, ends a value. */
function mentions(text: string, pattern: RegExp): Mention[] {
  const blank = (comment: string, close: string) => (close ? comment.replace(/[^\r\n]/g, '\0') : comment);
  const visible = pattern === stamp ? text : text.replace(/<!--[^]*?(-->|$)/g, blank);
  let lineStart = 0;
  return visible.split(/\r(?!\n)|\n/).flatMap((content, index) => {
    const [found] = content.matchAll(pattern);
    const start = lineStart;
    lineStart += content.length + 1;
    if (!found) return [];
    const [, key = '', value = ''] = found;
    return {
      key,
      value: value.trimEnd(),
      at: start + found.index + key.length,
      lineStart: start,
      line: index + 1,
    };
  });
}

const letterOf = ({ value }: Mention) => letterValue.exec(value)?.[2]?.toUpperCase();
const pathMentions = (text: string) => [...mentions(text, buildPathField), ...mentions(text, stamp)];
const isUnset = ({ value }: Mention) =>
  /^(null|none|unset|notset|tbd)?$/i.test(value.replace(/[^\p{L}\d]/gu, ''));
/** Unlike "Build path: dist/", these spellings can only mean ours. */
const isOurKey = ({ key }: Mention) => /^(BUILD_PATH|build_path|buildPath)/.test(key);

function pathIn(root: string, file: string): RememberedPath | undefined {
  const text = readText(join(root, file), megabyte) ?? '';
  if (isUtf16(text)) return { warnings: [`${file} was skipped: save it as UTF-8.`] };
  const found = pathMentions(text);
  const [first, ...others] = found.filter(letterOf);
  const other = first && others.find((mention) => letterOf(mention) !== letterOf(first));
  if (other) {
    const both = `${letterOf(first)} on line ${first.line} and ${letterOf(other)} on line ${other.line}`;
    return { warnings: [`${file} names two build paths, ${both}. Keep one.`] };
  }
  const name = mentions(text, pathNameField)[0]?.value.replace(/[*_`"']/g, '');
  if (first) return { letter: letterOf(first), name: name && oneLine(name), warnings: [] };
  const damaged = found.find((mention) => isOurKey(mention) && !isUnset(mention));
  return damaged && { warnings: [`${file}:${damaged.line}: the build path must be one letter, such as J.`] };
}

/** From the preferences, else from CopilotForge's FORGE.md. */
export const readBuildPath = (root: string): RememberedPath =>
  pathIn(root, preferencesFile) ?? pathIn(root, 'FORGE.md') ?? { warnings: [] };

/** The preferences with this path, in the spelling they already use. No other byte changes. */
export function buildPathChange(root: string, path: BuildPath, previousName?: string): FileChange {
  const bytes = readBytes(join(root, preferencesFile), megabyte) ?? Buffer.from('# Preferences\n');
  if (!isUtf8(bytes) || bytes.includes(0))
    throw fileError('write', preferencesFile, new Error('it is not UTF-8 text'));
  const name = plainText(path.name);
  const lettered = withLetter(bytes.toString(), path.letter, (value) =>
    previousName ? value.replace(previousName, () => name) : value,
  );
  return {
    path: preferencesFile,
    content: withName(lettered, name, previousName && plainText(previousName)),
  };
}

const letterSlots = (text: string) =>
  pathMentions(text).filter((mention) => letterOf(mention) || (isOurKey(mention) && isUnset(mention)));

function withLetter(text: string, letter: string, relabel: (value: string) => string): string {
  const slots = letterSlots(text);
  if (slots.length === 0) return withParagraph(text, `BUILD_PATH: ${letter}`);
  return rewritten(text, slots, ({ value }) =>
    letterValue.test(value) ? relabel(value).replace(letterValue, `$1${letter}`) : letter,
  );
}

/** Where a name ends, and the user's remark or another field begins. */
const afterName = /[*_`"',;(.]| [#(<]| [-–—] | ?\bbuild[ _-]?path|$/i;

function withName(text: string, name: string, previousName = ''): string {
  const slots = mentions(text, pathNameField);
  const renamed = ({ value }: Mention) => {
    const rest = value.slice(value.startsWith(previousName) ? previousName.length : 0);
    return name + rest.slice(rest.search(afterName)).replace(/^(?=[a-z])/i, ' ');
  };
  if (slots.length > 0) return rewritten(text, slots, renamed);

  // Under the letter and shaped like it, so that a list stays a list and a table a table.
  const [{ lineStart, at } = { lineStart: 0, at: 0 }] = letterSlots(text);
  const [, bullet, bold = '', separator] =
    /^\ufeff?([\s|*+>-]*?)(\*\*)?build[ _-]?path[*`]*([ \t]*[:=|])/i.exec(text.slice(lineStart, at)) ?? [];
  if (!separator) return withParagraph(text, `PATH_NAME: ${name}`);
  const key = `${bullet}${bold}PATH_NAME${bold}`;
  const line = separator.endsWith('|') ? `${key} | ${name} |` : `${key}: ${name}`;
  const end = at + text.slice(at).search(/[\r\n]|$/);
  return text.slice(0, end) + lineEndOf(text) + line + text.slice(end);
}

function rewritten(text: string, slots: Mention[], valueOf: (slot: Mention) => string): string {
  let from = 0;
  const pieces = slots
    .toSorted((a, b) => a.at - b.at)
    .map((slot) => {
      const gap = slot.value === '' && slot.key.endsWith(':') ? ' ' : '';
      const piece = text.slice(from, slot.at) + gap + valueOf(slot);
      from = slot.at + slot.value.length;
      return piece;
    });
  return pieces.join('') + text.slice(from);
}

function withParagraph(text: string, paragraph: string): string {
  const gap = text === '' ? '' : text.endsWith('\n') ? '\n' : '\n\n';
  return text + withLineEnd(`${gap}${paragraph}\n`, lineEndOf(text));
}

// The part of AGENTS.md or CLAUDE.md that lists the skills. Every byte outside its markers stays as it is.
import { utcDate } from '@skf/core/dates';
import { SkfError } from '@skf/core/errors';
import { codeSpan } from '@skf/core/safe-text';
import { lineEndOf, withLineEnd } from '@skf/core/text-file';

/** A quarter of what Codex reads of AGENTS.md by default. */
export const sectionBytes = 8 * 1024;

export interface Snippet {
  name: string;
  text: string;
}

/** Snippets while they all fit; past that, one line of names; past that, a count. */
export function sectionBody(snippets: Snippet[], skillsFolder: string): string {
  const head = [
    `[SKF Skills]|${snippets.length} skills|0 stack`,
    `|IMPORTANT: Before you write code that uses one of these libraries, read ${codeSpan(`${skillsFolder}/NAME/SKILL.md`)}. It describes the version used here.`,
  ];
  const forms = [
    snippets.flatMap(({ text }) => [
      '|',
      ...text
        .trim()
        .split(/\r?\n/)
        .map((line) => `|${line}`),
    ]),
    ['|', `|${snippets.map(({ name }) => name).join(', ')}`],
    ['|', `|List ${codeSpan(skillsFolder)} for the names.`],
  ].map((lines) => [...head, ...lines].join('\n'));
  const markersAndLineEnds = (form: string) => 64 + form.split('\n').length;
  return (
    forms.find((form) => Buffer.byteLength(form) + markersAndLineEnds(form) <= sectionBytes) ??
    head.join('\n')
  );
}

/** The file with this section body, or without a section where the body is undefined. */
export function withSection(bytes: Buffer, body: string | undefined, file: string): Buffer {
  // Latin-1 maps each byte to one character, so text in any encoding comes back unchanged.
  const text = bytes.toString('latin1');
  const lineEnd = lineEndOf(text);
  const span = sectionSpan(text, file);
  const [before, after] = span ? [text.slice(0, span.start), text.slice(span.end)] : [text, lineEnd];
  const gap = lineEnd.repeat(2);
  if (body === undefined) {
    const wasAppended = after === lineEnd && (before === '' || before.endsWith(lineEnd + gap));
    return span ? Buffer.from(wasAppended ? before.slice(0, -gap.length) : before + after, 'latin1') : bytes;
  }
  if (text.includes('\0'))
    throw new SkfError(`${file} is not UTF-8 text.`, 'Save it as UTF-8, then run the command again.');
  const inner = Buffer.from(withLineEnd(`\n${body}\n`, lineEnd)).toString('latin1');
  if (span?.inner === inner) return bytes;
  const lead = span || text === '' ? '' : (text.endsWith('\n') ? '' : lineEnd) + gap;
  return Buffer.from(
    `${before}${lead}<!-- SKF:BEGIN updated:${utcDate()} -->${inner}<!-- SKF:END -->${after}`,
    'latin1',
  );
}

function sectionSpan(text: string, file: string) {
  const markers = [...text.matchAll(/(?<=^(?:\xef\xbb\xbf)?[ \t]{0,3})<!-- *SKF:(BEGIN|END)\b[^>\n]*>?/gim)];
  const [begin, end] = markers;
  if (!begin) return undefined;
  if (
    !end ||
    markers.map((found) => found[1]?.toUpperCase()).join() !== 'BEGIN,END' ||
    !markers.every(([found]) => found.endsWith('-->'))
  ) {
    const places = markers.map(
      (found) => `SKF:${found[1]} on line ${text.slice(0, found.index).split('\n').length}`,
    );
    throw new SkfError(
      `The skills section of ${file} has broken markers: ${places.join(', ')}.`,
      'Leave one <!-- SKF:BEGIN --> line followed by one <!-- SKF:END --> line, or remove the section, then run the command again.',
    );
  }
  return {
    start: begin.index,
    end: end.index + end[0].length,
    inner: text.slice(begin.index + begin[0].length, end.index),
  };
}

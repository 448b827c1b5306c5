import { utcDate } from '../dates';
import { oneLine, plainText, prose, truncate, verbatimFence } from '../safe-text';
import type { Addition } from './append';
import { type Decision, type Recalled } from './decision';
import { decisionLines } from './lines';
import { findDate, isoDate } from './written-date';

export const decisionLog = 'forge-memory/decisions.md';

/** An entry with the person's exact words. Words that Markdown would act on go in a fence. */
export function logEntry(words: string, now = new Date()): Addition {
  const label = truncate(oneLine(words).split(' ', 8).join(' '), 60).replace(/[\s,;:.#]+$/, '');
  const body = prose(words) === words && !words.includes('|') ? words : verbatimFence(words);
  const entry = `## ${utcDate(now)} ${plainText(label)}\n${body}\n`;
  return { path: decisionLog, linesAfter: (text) => `${text ? '' : '# Decisions\n'}\n${entry}` };
}

/**
 * A decision is a heading with a date, with all that is under it, or a row of a table that has Date
 * and Decision columns. The log is read by line: a Markdown parser takes seconds on a long one.
 */
export function readDecisionLog(root: string): Recalled {
  const decisions: Decision[] = [];
  const warnings: string[] = [];
  const lines = decisionLines(root, decisionLog, warnings);
  const add = (line: number, written: string, title: string, body = '') => {
    const date = isoDate(written) ?? '';
    if (written && !date)
      warnings.push(`${decisionLog}:${line}: "${oneLine(written)}" is no clear date. Write YYYY-MM-DD.`);
    const decision = { title: titleText(title), body, tags: [], date, file: decisionLog, line };
    decisions.push(decision);
    return decision;
  };

  let entry: { decision: Decision; level: number } | undefined;
  const endEntry = (end: number) => {
    if (entry) entry.decision.body = unfenced(lines.slice(entry.decision.line, end).join('\n').trim());
    entry = undefined;
  };
  let columns: { date: number; title: number } | undefined;
  for (const [index, line] of linesOutsideFences(lines, warnings)) {
    const level = /^ {0,3}(#{1,6})(?!#)/.exec(line)?.[1]?.length;
    const cells = !level && line.includes('|') ? tableCells(line) : undefined;
    if (level) {
      const written = findDate(line);
      if (written || level <= (entry?.level ?? 0)) endEntry(index);
      const title = line.trim().slice(level);
      if (written) entry = { level, decision: add(index + 1, written, withoutDate(title, written)) };
    }
    if (!cells) columns = undefined;
    else if (!columns) {
      columns = decisionColumns(cells);
      if (columns) endEntry(index);
    } else if (/[^-:\s]/.test(cells[columns.title] ?? '')) {
      const { date, title } = columns;
      const body = cells.filter((_, column) => column !== date && column !== title).join(' ');
      add(index + 1, findDate(cells[date] ?? '') ?? '', cells[title] ?? '', body.trim());
    }
  }
  endEntry(lines.length);
  return { decisions, warnings };
}

/** Skips fences and comments, where logs keep their sample entries. */
function* linesOutsideFences(lines: string[], warnings: string[]): Generator<[number, string]> {
  let damaged = false;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? '';
    const opener = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,}|<!--)/.exec(line)?.[1];
    if (!opener || damaged) {
      yield [index, line];
      continue;
    }
    const closes = (text: string) =>
      opener === '<!--' ? text.includes('-->') : text.includes(opener) && /^[`~]+$/.test(text.trim());
    let end = opener === '<!--' ? index : index + 1;
    while (end < lines.length && !closes(lines[end] ?? '')) end++;
    // One that is never closed must not hide every later decision.
    damaged = end === lines.length;
    if (damaged) warnings.push(`${decisionLog}:${index + 1}: this ${opener} is never closed.`);
    else index = end;
  }
}

const unfenced = (body: string) => /^(`{3,})\n([^]*)\n\1$/.exec(body)?.[2] ?? body;

const tableCells = (row: string) =>
  row
    .trim()
    .replace(/^\|/, '')
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim());

function decisionColumns(header: string[]) {
  const column = (name: RegExp) => header.findIndex((cell) => name.test(cell));
  const [date, title] = [column(/^\W*date\W*$/i), column(/^\W*decision\W*$/i)];
  return date >= 0 && title >= 0 ? { date, title } : undefined;
}

function withoutDate(heading: string, date: string): string {
  const at = heading.indexOf(date);
  const before = heading.slice(0, at).replace(/[\s*[(:–—-]{1,9}$/, '');
  const after = heading.slice(at + date.length).replace(/^[\s*\]):–—-]+/, '');
  return `${before} ${after}`;
}

const titleText = (markdown: string) =>
  markdown
    .trim()
    .replace(/^\[([^[\]]*)\]$/, '$1')
    .replace(
      /\\([^\w\s]|_)|&#(\d\d);/g,
      (_, escaped?: string, code?: string) => escaped ?? String.fromCharCode(Number(code)),
    );

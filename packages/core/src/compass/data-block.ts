import { SkfError } from '../errors';

export const blockStart = '---compass-data---';
export const blockEnd = '---end-compass-data---';

export interface DataBlock {
  yaml: string;
  /** Where `yaml` lies in the document. */
  start: number;
  end: number;
  firstLine: number;
}

const marker = (text: string) => new RegExp(`^[ \\t]*${text}[ \\t]*(\\r?\\n|$)`, 'gim');

/** The YAML between the two marker lines. A code fence may lie outside them or just inside. */
export function findDataBlock(document: string, file: string): DataBlock {
  const lineAt = (offset: number) => document.slice(0, offset).split('\n').length;
  const refuse = (problem: string) =>
    new SkfError(problem, `Keep the directions between one line ${blockStart} and one line ${blockEnd}.`);
  const [open, again] = document.matchAll(marker(blockStart));
  if (!open) throw refuse(`${file}:1: ${document.trim() ? 'no data block was found' : 'the file is empty'}.`);
  if (again) throw refuse(`${file}:${lineAt(again.index)}: a second data block starts here.`);
  const close = [...document.matchAll(marker(blockEnd))].find(({ index }) => index > open.index);
  if (!close) throw refuse(`${file}:${lineAt(open.index)}: the data block never ends.`);

  let [start, end] = [open.index + open[0].length, close.index];
  const fence = /^\s*(```|~~~).*\r?\n/.exec(document.slice(start, end));
  if (fence) {
    start += fence[0].length;
    const lastLine = document.lastIndexOf('\n', document.slice(0, end).trimEnd().length - 1) + 1;
    if (lastLine >= start && /^\s*(```|~~~)/.test(document.slice(lastLine, end))) end = lastLine;
  }
  return { yaml: document.slice(start, end), start, end, firstLine: lineAt(start) };
}

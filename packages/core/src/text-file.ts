import { readFileSync, statSync } from 'node:fs';
import { errorCode, fileError, SkfError } from './errors';

export const megabyte = 1024 * 1024;

/** A file's bytes, or undefined where there is no such file. */
export function readBytes(path: string, limit = 64 * megabyte): Buffer | undefined {
  try {
    const size = statSync(path, { throwIfNoEntry: false })?.size;
    if (size === undefined) return undefined;
    if (size <= limit) return readFileSync(path);
  } catch (error) {
    if (errorCode(error) === 'ENOTDIR') return undefined;
    throw fileError('read', path, error);
  }
  throw new SkfError(`${path} is larger than the limit of ${limit / megabyte} MB.`, 'Make the file smaller.');
}

export const decodeText = (bytes: Uint8Array) => new TextDecoder().decode(bytes);

/** A file's UTF-8 text without its BOM, or undefined where there is no such file. */
export function readText(path: string, limit?: number): string | undefined {
  const bytes = readBytes(path, limit);
  return bytes && decodeText(bytes);
}

export const lineEndOf = (text: string) => (text.includes('\r\n') ? '\r\n' : '\n');

export const withLineEnd = (text: string, lineEnd: string) => text.replace(/\r?\n/g, lineEnd);

import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { SkfError } from './errors';

/** JSON as Nx and TypeScript read it, with comments and trailing commas. Errors name the file and line. */
export function parseJson(text: string, file: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (!first) return value;
  const line = text.slice(0, first.offset).split('\n').length;
  throw new SkfError(
    `${file}:${line}: not valid JSON (${printParseErrorCode(first.error)}).`,
    `Correct ${file}, then run the command again.`,
  );
}

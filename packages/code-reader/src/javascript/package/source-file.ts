import { errorMessage } from '@skf/core/errors';
import { parseSync, type Comment, type Node } from 'oxc-parser';
import { deepestNesting, nestsTooDeep } from './nesting';
import { isDeclarationFile, isTyped, type PackageFiles } from './package-files';

/** How many of the ascending values are at or below the limit. */
function countUpTo<T>(items: T[], valueOf: (item: T) => number, limit: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (valueOf(items[middle] as T) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

export const isDocComment = ({ type, value }: Comment) => type === 'Block' && value.startsWith('*');

export class SourceFile {
  /** From the package's root, with forward slashes. */
  readonly name: string;
  readonly isTyped: boolean;
  readonly isAmbient: boolean;
  readonly statements: Node[];
  readonly comments: Comment[];

  private lineStarts?: number[];

  /** Throws where the file cannot be parsed. */
  constructor(
    readonly files: PackageFiles,
    readonly path: string,
    private readonly text: string,
  ) {
    this.name = files.nameOf(path);
    this.isTyped = isTyped(path);
    this.isAmbient = isDeclarationFile(path);

    if (nestsTooDeep(text))
      throw new Error(`it nests more than ${deepestNesting} levels deep, or chains thousands of terms`);
    const lang = this.isAmbient ? 'dts' : !this.isTyped ? 'jsx' : path.endsWith('x') ? 'tsx' : 'ts';
    const { program, comments, errors } = parseSync(path, this.text, {
      lang,
      sourceType: 'unambiguous',
      preserveParens: false,
    });
    // After an error that it can recover from, the parser still gives the whole tree.
    const [error] = program.body.length === 0 ? errors : [];
    if (error) throw new Error(`${error.message} (line ${this.lineAt(error.labels[0]?.start ?? 0)})`);
    this.statements = program.body;
    this.comments = comments;
  }

  textOf = ({ start, end }: Node) => this.text.slice(start, end);

  lineAt(position: number): number {
    if (!this.lineStarts) {
      this.lineStarts = [0];
      for (let end = -1; (end = this.text.indexOf('\n', end + 1)) >= 0;) this.lineStarts.push(end + 1);
    }
    return countUpTo(this.lineStarts, (start) => start, position);
  }

  /** The doc comment before a position, looking past other comments such as lint directives. */
  docBefore(position: number): Comment | undefined {
    for (let index = countUpTo(this.comments, (comment) => comment.end, position) - 1; index >= 0; index--) {
      const comment = this.comments[index] as Comment;
      if (/\S/.test(this.text.slice(comment.end, position))) return undefined;
      if (isDocComment(comment)) return comment;
      position = comment.start;
    }
    return undefined;
  }

  /** The files named by `/// <reference path="…" />`. */
  referencedPaths(): string[] {
    const codeStart = this.statements[0]?.start ?? Infinity;
    return this.comments
      .slice(
        0,
        countUpTo(this.comments, (comment) => comment.end, codeStart),
      )
      .flatMap(({ value }) => /^\/\s*<reference\s+path\s*=\s*["']([^"']+)/.exec(value)?.[1] ?? []);
  }
}

/** Undefined, with a gap, for a file that cannot be read or parsed. */
export function parsedFile(files: PackageFiles, path: string): SourceFile | undefined {
  const text = files.read(files.nameOf(path));
  try {
    return text === undefined ? undefined : new SourceFile(files, path, text);
  } catch (error) {
    return void files.addGap(files.nameOf(path), `It does not parse: ${errorMessage(error)}.`);
  }
}

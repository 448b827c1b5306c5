import { once } from '@skf/core/once';
import type { Matcher, RuleKind } from '@skf/core/compass/compass';
import type { Owner } from '@skf/core/compass/scope';
import { commentsIn } from './comments';
import { readSource } from './read-source';
import { lineFinder, type LineFinder, type SourceFile, type Span } from './source-file';

/** A file as matchers see it. It is parsed once, however many of them look. */
export interface OpenFile {
  path: string;
  text: string;
  source?: SourceFile;
  lineAt: LineFinder;
  comments(): Span[];
}

export interface Hit {
  line: number;
  /** What was matched, in words that neither a move nor a formatter changes. */
  key: string;
}

/** In one file, for one matcher. A matcher may stop looking once it is past this. */
export const hitLimit = 100_000;

export type Find = (file: OpenFile) => Hit[];

export interface MatchContext {
  rule: RuleKind;
  /** The direction's matchers that pull the other way. */
  rivals: Matcher[];
  /** The modules that the file imports from other projects. */
  projectsImported(file: OpenFile): { module: string; project: Owner }[];
}

export async function openFile(path: string, text: string): Promise<OpenFile> {
  const source = await readSource(path, text);
  const comments = once(() => [...(source?.comments() ?? []), ...commentsIn(path, text)]);
  return { path, text, source, lineAt: lineFinder(text), comments };
}

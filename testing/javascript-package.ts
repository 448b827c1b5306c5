import { tempFolder, type Files } from './folders';

export interface JavaScriptPackage {
  name: string;
  root: string;
  origin?: string;
  /** The dependencies that a reader asked for, in order. */
  asked: string[];
  dependency(name: string): Promise<JavaScriptPackage | undefined>;
}

/** A package on disk as a reader takes it, which can depend on any of `others`. */
export function javaScriptPackage(
  files: Files,
  others: Record<string, Files> = {},
  name = 'lib',
  asked: string[] = [],
): JavaScriptPackage {
  return {
    name,
    root: tempFolder(files),
    asked,
    async dependency(wanted) {
      asked.push(wanted);
      return others[wanted] && javaScriptPackage(others[wanted], others, wanted, asked);
    },
  };
}

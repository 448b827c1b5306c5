import type { Api, PackageFolder } from '@skf/code-reader/api';

/** One name that an example imports. Without `name`, it binds the module itself. */
export interface ExampleImport {
  module: string;
  name?: string;
  /** What the example calls it. */
  local?: string;
  isRequired?: boolean;
}

/** What quick-skill needs to know about an ecosystem's language. */
export interface Dialect {
  readApi(folder: PackageFolder): Promise<Api>;
  /** The language of the fences that skf writes. */
  fence: string;
  /** The fence languages that hold its examples. */
  exampleFences: RegExp;
  /** Between a module and a name inside it. */
  separator: '.' | '::';
  /** An interface or type alias is no value, so a plain import of it may fail. */
  erasesTypes?: boolean;
  /** Comments and string literals, which name no API. */
  notCode: RegExp;
  /** Examples are often fragments that no parser accepts, so their imports are found as text. */
  importsOf(code: string): ExampleImport[];
  importNames(module: string, names: string[]): string;
  /** Undefined where the language needs no statement for it. */
  importWhole(module: string, local: string, isDefault: boolean): string | undefined;
}

/** The entries of `a, b as c`, each as its name and its local name. */
export const importList = (list: string) =>
  list.split(',').flatMap((entry) => {
    const [name, local = name] = entry
      .trim()
      .replace(/^type\s+/, '')
      .split(/\s+as\s+|\s*:\s+/);
    return name && /^[\w$.]+$/.test(name) ? { name, local } : [];
  });

// The one model of a public API that every language fills, and that ranking and rendering read.

export type Language = 'typescript' | 'javascript' | 'python' | 'rust';

export type Kind =
  | 'function'
  | 'class'
  | 'interface'
  | 'type'
  | 'enum'
  | 'variable'
  | 'namespace'
  | 'struct'
  | 'trait'
  | 'macro'
  | 'constructor'
  | 'call'
  | 'method'
  | 'property'
  | 'variant';

export interface Doc {
  /** The first paragraph, as one line of Markdown. */
  summary?: string;
  /** Code examples from the doc comment, as a user would type them. */
  examples?: string[];
  /** The notice, or '' where the deprecation gives no reason. */
  deprecated?: string;
}

/** One object for each declared thing, however many names and modules expose it. */
export interface Declaration extends Doc {
  /** As declared, which may differ from the name it is exported under. */
  name: string;
  kind: Kind;
  /**
   * One for each overload or merged declaration: a single line in the language's own syntax, without
   * body, comments, `export` or `declare`. Formatting and position do not show in it.
   */
  signatures: string[];
  /** From the root of the package that declares it, with forward slashes. */
  file: string;
  /** The line that holds the declared name. */
  line: number;
  /** Set where another package declares it. */
  package?: string;
  /** A cfg or feature gate, such as `feature = "std"`. */
  condition?: string;
  /** Its own public members; inherited ones are found through `bases`. */
  members?: Declaration[];
  /** What it extends, exported or not; for a variable or alias, the type that gives it its members. */
  bases?: Declaration[];
  /** What calling or constructing it gives, where that is a declared type other than itself. */
  returns?: Declaration;
  /** The other declared types that its signatures name, exported or not. */
  uses?: Declaration[];
  /** The names inside a namespace. */
  exports?: Export[];
}

export interface Export {
  /** `default` for a default export, and for the value of `export =` or `module.exports =`. */
  name: string;
  declaration: Declaration;
  /** A gate on this re-export, beside any on the declaration. */
  condition?: string;
  /** Set where this name is deprecated and the declaration is not. */
  deprecated?: string;
}

export interface ApiModule extends Doc {
  /** What a user imports: `zod/mini`, `click`, `serde_json::value`. */
  name: string;
  /** The file that the import leads to. */
  file: string;
  exports: Export[];
}

/** Something that could not be read, so names may be missing. */
export interface Gap {
  file: string;
  reason: string;
}

export interface Api {
  language: Language;
  /** The main module first. */
  modules: ApiModule[];
  gaps: Gap[];
}

/** A package on disk, as a reader needs it. */
export interface PackageFolder {
  name: string;
  root: string;
  /** In a `project`, `folder` or `git` checkout, source is read in preference to build output. */
  origin?: string;
  /** Python: the top-level modules under `root` that are this package's, where `root` is shared or the source knows them. */
  importNames?: string[];
  /** A package that this one depends on (or an `@types/*` for it), fetched if need be. */
  dependency(name: string): Promise<PackageFolder | undefined>;
}

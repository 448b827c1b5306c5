// Written by `npm run options` from schema.json.

export interface Options {
  /**
   * A package (zod, zod@4.1.0, npm:x, pypi:x, crates:x), an Nx project, a folder or a git URL.
   */
  target?: string;
  /**
   * Write a skill for each direct runtime dependency of the workspace.
   */
  all?: boolean;
  /**
   * Write a skill for each runtime dependency that this project declares or, where it declares none, imports. With a target, take the version that this project uses.
   */
  project?: string;
  /**
   * The package's language, where its name or folder leaves that open.
   */
  language?: 'typescript' | 'javascript' | 'python' | 'rust';
  /**
   * Keep only these entry points, or the exports declared in these folders. In a repository of several packages, the package's folder.
   */
  scope?: string[];
  /**
   * The skill's name. By default, the package's.
   */
  name?: string;
  /**
   * Use only what is installed or cached.
   */
  offline?: boolean;
  /**
   * Show the skills to the workspace's agents. On by default after setup-forge.
   */
  export?: boolean;
  /**
   * Overwrite edits, or a folder that skf did not write. MANUAL text is kept.
   */
  force?: boolean;
  /**
   * Skip the questions that a terminal is asked.
   */
  yes?: boolean;
  /**
   * The form of the summary.
   */
  format?: 'text' | 'json';
  /**
   * Write the JSON summary to this file.
   */
  out?: string;
}

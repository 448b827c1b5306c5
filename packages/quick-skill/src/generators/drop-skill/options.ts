// Written by `npm run options` from schema.json.

export interface Options {
  /**
   * The skill, by its own name, its package's or its project's.
   */
  name: string;
  /**
   * Delete files that were edited outside the MANUAL markers too.
   */
  force?: boolean;
}

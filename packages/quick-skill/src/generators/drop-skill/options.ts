// Written by `npm run options` from schema.json.

export interface Options {
  /**
   * The skill, by its own name or its package's.
   */
  name: string;
  /**
   * Delete files that were edited outside the MANUAL markers too.
   */
  force?: boolean;
}

// Written by `npm run options` from schema.json.

export interface Options {
  /**
   * What to remember, in quotes. It is kept exactly.
   */
  words: string | number;
}

// Written by `npm run options` from schema.json.

export interface Options {
  /**
   * What you are about to build, in quotes.
   */
  description: string | number;
  /**
   * The build path that you want, by letter or name. It is checked against the description and memory.
   */
  path?: string;
  /**
   * If memory holds another path, replace it.
   */
  switch?: boolean;
  /**
   * If memory holds another path, keep to it.
   */
  stay?: boolean;
  /**
   * With json, the context fields and the warnings are printed as one object.
   */
  format?: 'text' | 'json';
  /**
   * Write the JSON to this file, from the workspace root, as Nx shares stdout.
   */
  out?: string;
}

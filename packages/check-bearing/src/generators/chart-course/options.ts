// Written by `npm run options` from schema.json.

export interface Options {
  /**
   * Add the proposals with these keys, or `all`, without asking.
   */
  accept?: string[];
  /**
   * Add a direction of your own with this name, and skip the survey.
   */
  name?: string;
  /**
   * Add rules to the direction with this id, and skip the survey.
   */
  id?: string;
  /**
   * Matchers for what should become rarer.
   */
  away?: string[];
  /**
   * Matchers for what takes its place.
   */
  toward?: string[];
  /**
   * Matchers for what must never be added.
   */
  closes?: string[];
  /**
   * Matchers for what must never disappear.
   */
  keep?: string[];
  /**
   * Globs, `tag:x` or `project:x` for the files that the rules apply to. `!` leaves out.
   */
  scope?: string[];
  /**
   * Of the directions that are added. Your own are medium without it.
   */
  priority?: 'high' | 'medium' | 'low' | 'exploratory';
  /**
   * A sentence on why your direction matters.
   */
  description?: string;
  /**
   * Set the compass's one-line focus.
   */
  focus?: string;
  /**
   * Mark the compass as reviewed today, and rewrite its catalogue and graph.
   */
  refresh?: boolean;
  /**
   * How many commits the survey reads.
   */
  commits?: number;
  /**
   * How many recent commits each rule is tried on.
   */
  preview?: number;
  /**
   * With json, nothing is asked and the proposals are printed as one object.
   */
  format?: 'text' | 'json';
  /**
   * Write the JSON to this file, from the workspace root, as Nx shares stdout.
   */
  out?: string;
}

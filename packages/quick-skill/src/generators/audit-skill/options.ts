// Written by `npm run options` from schema.json.

export interface Options {
  /**
   * The skill, by its own name, its package's or its project's.
   */
  name: string;
  /**
   * A version, range or tag to compare with. By default, what the workspace uses now.
   */
  against?: string | number;
  /**
   * Use only what is installed or cached.
   */
  offline?: boolean;
  /**
   * The form of the report.
   */
  format?: 'text' | 'json';
  /**
   * Write the JSON report to this file.
   */
  out?: string;
}

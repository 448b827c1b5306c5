// Written by `npm run options` from schema.json.

export interface Options {
  /**
   * The choice, in quotes, such as "Logging: pino vs winston".
   */
  topic: string | number;
  /**
   * A YAML or JSON file of a person's answers, from the workspace root. forki stops at the first question that it does not settle.
   */
  answers?: string;
}

// Written by `npm run options` from schema.json.

export interface Options {
  /**
   * What you want, in your own words and in quotes.
   */
  intent: string | number;
  /**
   * The kind of prompt. Needed only where the intent and the reference leave it open.
   */
  adapter?: 'codex-goals' | 'claude-session' | 'gpt-image' | 'higgsfield';
  /**
   * The guide to follow in place of the adapter's own: a URL, or a file or folder from the workspace root.
   */
  reference?: string;
  /**
   * The model that will get the prompt, such as opus-5, gpt-image-2 or veo3_1.
   */
  model?: string;
  /**
   * The Nx project that the work is in. Its targets, dependencies and compass directions become proposals.
   */
  project?: string;
  /**
   * Fill a slot yourself, as slot=value. Repeat it for more slots. An empty value drops an optional slot.
   */
  set?: string[];
  /**
   * Text files to put into a claude-session prompt as documents.
   */
  context?: string[];
  /**
   * Write the prompt as a standing skill of this name, in the skill folders of your agents.
   */
  asSkill?: string;
  /**
   * Let --as-skill replace a skill of the same name.
   */
  force?: boolean;
  /**
   * Use no network: a local guide, one fetched in the last day, or the built-in facts.
   */
  offline?: boolean;
  /**
   * With json, the draft is printed as one object and no gate is shown.
   */
  format?: 'text' | 'json';
  /**
   * Write the JSON to this file, from the workspace root, as Nx shares stdout.
   */
  out?: string;
}

// Written by `npm run options` from schema.json.

export interface Options {
  /**
   * At the Deep tier, register the skills, docs and decisions with qmd. Without the flag, a terminal is asked.
   */
  index?: boolean;
  /**
   * Install the skills that teach coding agents skf's own commands.
   */
  agentSkills?: boolean;
  /**
   * Seconds that each tool has to answer.
   */
  timeout?: number;
}

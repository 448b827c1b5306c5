// Written by `npm run options` from schema.json.

export interface Options {
  /**
   * A branch, a pull request (#142 or its URL), or HEAD for uncommitted work. Without it, the working tree is compared with where it left the base.
   */
  target?: string;
  /**
   * The compass file, in place of the one that nx.json names.
   */
  compass?: string;
  /**
   * The ref that the change will be merged into. Without it: NX_BASE, then defaultBase in nx.json, then main.
   */
  base?: string;
  /**
   * The ref to judge in place of the working tree. Without it: NX_HEAD.
   */
  head?: string;
  /**
   * Judge the commits that HEAD has made since it left this ref.
   */
  since?: string;
  /**
   * What fails the run, in place of the setting in nx.json.
   */
  failOn?: 'conflict' | 'drift' | 'regression' | 'never';
  /**
   * What is printed. github adds annotations to the text; html writes a page beside the dashboard.
   */
  format?: 'text' | 'json' | 'sarif' | 'github' | 'html';
  /**
   * Write the page, with each direction's remaining matches over this many commits.
   */
  history?: number;
  /**
   * The folder for the reports, in place of tmp/check-bearing.
   */
  outDir?: string;
  /**
   * Write the judge's questions to this file for a coding agent to answer, and ask no model.
   */
  briefs?: string;
  /**
   * Take the judge's answers from this file.
   */
  assessments?: string;
}

/** Where the workspace is: an Nx Tree will do. */
export type Workspace = string | { root: string };

export interface GateOptions {
  /** The path that the person asked for: a letter or a name. */
  path?: string;
  /** Answers "Are you switching paths?" beforehand. */
  onContradiction?: 'switch' | 'stay';
  /** Whether a question may be asked. Default: only in a terminal. */
  interactive?: boolean;
  /** Takes the warnings, one a line. Default: console.log. */
  print?: (text: string) => void;
}

export interface ForgeContext {
  BUILD_PATH: string;
  PATH_NAME: string;
  EXTENSION_REQUIRED: boolean;
  /** What the description alone points to. */
  detected_path: string;
  confidence: 'High' | 'Medium' | 'Low';
  /** What memory held before this run. */
  stored_path: string | null;
  signals: { platform: string[]; developer: string[] };
  /** Empty on a silent pass. */
  warnings: string[];
  /** The words after "forge remember:", which went to the decision log. */
  remembered: string | null;
}

/**
 * The gate to call before scaffolding. It warns and never blocks: it throws only for a wrong option,
 * a wrong config or Ctrl-C. It updates memory itself, except in an Nx dry run.
 */
export function forgeCompass(
  workspace: Workspace,
  description: string,
  options?: GateOptions,
): Promise<ForgeContext>;

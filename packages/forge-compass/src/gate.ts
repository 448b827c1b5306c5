import { SkfError } from '@skf/core/errors';
import { readBuildPath, type RememberedPath } from '@skf/core/memory/preferences';
import { ask, isInteractive } from '@skf/core/terminal';
import type { BuildPath } from './build-paths';
import { detectPath } from './detect-path';
import type { ForgeContext, GateOptions } from './index.d';
import { prerequisiteFlag } from './prerequisites';
import { acknowledgement, checkLength, splitRemember } from './remember';
import type { MemoryUpdates } from './save-memory';
import { readSettings, type Settings } from './settings';
import { settlePath } from './settle-path';
import { statedPath } from './stated-path';

const confirm = (message: string) => ask((prompts) => prompts.confirm({ message, initialValue: false }));

/** Reads memory, scans the words, asks one question at most, and says what memory should become. */
export async function runGate(root: string, typed: string, options: GateOptions) {
  const { onContradiction, interactive = isInteractive(), print = console.log } = options;
  const { description, remembered } = splitRemember(checkLength(typed));
  const settings = await readSettings(root);
  const { stored, warnings } = recall(root, settings);
  const canStartMemory =
    !stored && warnings.length === 0 && (description !== '' || options.path !== undefined);
  const detected = detectPath(description, settings);
  const stated = options.path === undefined ? undefined : statedPath(options.path, settings);

  const { path, confirmed, asked, unasked } = await settlePath(
    { stored, stated, detected, onContradiction },
    interactive ? confirm : undefined,
  );
  const flag = await prerequisiteFlag(root, path);
  warnings.push(...unasked, ...(flag ? [flag] : []));

  const unsaid = remembered ? [acknowledgement, ...warnings] : warnings;
  if (unsaid.length > 0) print(unsaid.join('\n'));
  const updates: MemoryUpdates = {
    remembered,
    path: confirmed || canStartMemory ? path : undefined,
    previousName: stored?.name,
  };
  const context: ForgeContext = {
    BUILD_PATH: path.letter,
    PATH_NAME: path.name,
    EXTENSION_REQUIRED: path.extensionRequired ?? false,
    detected_path: detected.path.letter,
    confidence: detected.confidence,
    stored_path: stored?.letter ?? null,
    signals: detected.signals,
    warnings: asked ? [asked, ...warnings] : warnings,
    remembered: remembered ?? null,
  };
  return { context, updates };
}

/** Memory that cannot be read is a warning, as the gate never blocks. */
function recall(root: string, { paths }: Settings): { stored?: BuildPath; warnings: string[] } {
  let memory: RememberedPath;
  try {
    memory = readBuildPath(root);
  } catch (error) {
    if (!(error instanceof SkfError)) throw error;
    memory = { warnings: [error.problem] };
  }
  const { letter, name = 'another path' } = memory;
  const stored = letter
    ? (paths.find((path) => path.letter === letter) ?? { letter, name, when: [] })
    : undefined;
  return { stored, warnings: memory.warnings.map((warning) => `⚠️ ${warning}`) };
}

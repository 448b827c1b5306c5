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
import { clearlyDiffers, statedPath } from './stated-path';

const contradiction = (stored: BuildPath, wanted: BuildPath) =>
  `⚠️ Your memory shows you were on ${stored.name} (Path ${stored.letter}). Your current answers suggest ${wanted.name} (Path ${wanted.letter}). Are you switching paths? (yes / no, stay on ${stored.name})`;

const mismatch = (stated: BuildPath, detected: BuildPath) =>
  `Just checking: you mentioned ${stated.name} but your description sounds more like ${detected.name} (Path ${detected.letter}). Want to continue with ${stated.name}?`;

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

  let path = stated ?? detected.path;
  let confirmed = false;
  let asked: string | undefined;
  const confirm = (message: string) =>
    ask(({ confirm }) => confirm({ message: (asked = message), initialValue: false }));

  if (stored && stored.letter !== path.letter && (stated || detected.confidence !== 'Low')) {
    const question = contradiction(stored, path);
    const switches = onContradiction
      ? onContradiction === 'switch'
      : interactive
        ? await confirm(question)
        : undefined;
    if (!onContradiction) warnings.push(question);
    if (switches === false) path = stored;
    confirmed = switches === true;
  }
  if (stated && path === stated && clearlyDiffers(stated, detected)) {
    const question = mismatch(stated, detected.path);
    warnings.push(question);
    if (interactive && !asked && !(await confirm(question))) [path, confirmed] = [detected.path, true];
  }
  const flag = await prerequisiteFlag(root, path);
  if (flag) warnings.push(flag);

  const unsaid = [...(remembered ? [acknowledgement] : []), ...warnings.filter((line) => line !== asked)];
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
    warnings,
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

import { reportFolder } from '@skf/core/compass/defaults';
import { readSettings } from '@skf/core/compass/settings';
import { SkfError } from '@skf/core/errors';
import { assessChange, type Assessment } from './assess';
import { readChange, type Change } from './change';
import { crossCutting, type Concern } from './cross-cutting';
import type { Options } from './executors/check-bearing/options';
import { compare, type Comparison } from './git/comparison';
import { openGit } from './git/git';
import { neverHad, NoCompass } from './no-compass';
import { ruleWarnings } from './rule-warnings';
import { readRulebook, workspacePath, type Rulebook } from './rulebook';

/** Everything that can be known of a change without a model. The reports are views of it. */
export interface Inspection extends Assessment {
  comparison: Comparison;
  rulebook: Rulebook;
  change: Change;
  concerns: Concern[];
  warnings: string[];
}

/** Under Nx, options may come from the change's own files. These take the place of trusting them. */
export interface Provenance {
  compare: typeof compare;
  /** The compass that the target was configured with in the base. */
  baseCompass(base: string): Promise<string | undefined>;
}

export async function inspect(
  root: string,
  options: Options,
  from: Provenance = { compare, baseCompass: async () => options.compass },
): Promise<Inspection> {
  const git = openGit(root);
  const settings = readSettings(root);
  const comparison = await from.compare(git, options, settings.defaultBase).catch(async (error: unknown) => {
    const file = options.compass ?? settings.compass;
    throw error instanceof SkfError && (await neverHad(git, file)) && !options.target
      ? new NoCompass(file)
      : error;
  });
  const { base, head } = comparison;
  const named = { base: await from.baseCompass(base), head: options.compass };
  const written = [options.outDir ?? reportFolder, options.briefs, options.assessments];
  const ownFiles = written.flatMap((path) => (path ? [workspacePath(root, path)] : []));
  const reading = readRulebook(git, comparison, settings, named);
  const change = await readChange(
    git,
    base,
    head,
    reading.then(({ paths }) => [...paths, ...ownFiles]),
  );
  const rulebook = await reading;

  const [assessment, idle] = await Promise.all([
    assessChange(change, rulebook.directions),
    ruleWarnings(change, rulebook.directions),
  ]);
  const concerns = await crossCutting(change, assessment.measurement);
  const warnings = [comparison.note ?? [], rulebook.warnings, idle].flat();
  return { ...assessment, comparison, rulebook, change, concerns, warnings };
}

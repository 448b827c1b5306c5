import { reportFolder } from '@skf/core/compass/defaults';
import { readSettings } from '@skf/core/compass/settings';
import { SkfError } from '@skf/core/errors';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { assessChange, type Assessment } from './assess';
import { readChange, type Change } from './change';
import { crossCutting, type Concern } from './cross-cutting';
import type { Options } from './executors/check-bearing/options';
import { compare, type Comparison } from './git/comparison';
import { openGit, type Git } from './git/git';
import { NoCompass } from './no-compass';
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

/** `baseCompass` tells which compass a target was configured with in the base. */
export async function inspect(
  root: string,
  options: Options,
  baseCompass: (base: string) => Promise<string | undefined> = async () => options.compass,
): Promise<Inspection> {
  const git = openGit(root);
  const settings = readSettings(root);
  const comparison = await compare(git, options, settings.defaultBase).catch(async (error: unknown) => {
    const file = options.compass ?? settings.compass;
    throw error instanceof SkfError && (await neverHad(git, file)) && !options.target
      ? new NoCompass(file)
      : error;
  });
  const { base, head } = comparison;
  const named = { base: await baseCompass(base), head: options.compass };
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

/** A workspace with no trace of a compass is not asked for a base, or even for a repository. */
const neverHad = async (git: Git, file: string) =>
  !existsSync(resolve(git.root, file)) &&
  !(await git.run(['rev-list', '-1', '--all', '--', file]).catch(() => ''));

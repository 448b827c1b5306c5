import { SkfError } from '@skf/core/errors';
import { isInteractive, withProgress } from '@skf/core/terminal';
import type { Ecosystem } from '@skf/package-source/package-source';
import type { Options } from './generators/quick-skill/options';
import { checkEcosystem, makeSkill, sourceOf, type SkillJob, type Workspace } from './make-skill';
import type { Batch } from './store-skills';

const ecosystems: Record<NonNullable<Options['language']>, Ecosystem> = {
  typescript: 'npm',
  javascript: 'npm',
  python: 'pypi',
  rust: 'crates',
};

async function oneSkill(workspace: Workspace, job: SkillJob, mayAsk: boolean): Promise<Batch | undefined> {
  const checkpoints = mayAsk ? await import('./checkpoints') : undefined;
  const source = await sourceOf(workspace, job);
  const official = await checkEcosystem(workspace, source);
  if (official && checkpoints && !(await checkpoints.proceedBeside(official))) return undefined;
  const made = await withProgress(`Reading ${source.name}`, () =>
    makeSkill(workspace, job, source, checkpoints ? undefined : official),
  );
  if (checkpoints && !(await checkpoints.review(made))) return undefined;
  return { made: [made], failures: [] };
}

/** Makes the skills that the options ask for. Undefined means that the person chose to stop. */
export async function quickSkill(workspace: Workspace, options: Options): Promise<Batch | undefined> {
  const { all, project, name, scope, language } = options;
  const target = options.target?.trim();
  const ecosystem = language && ecosystems[language];
  if (target && all)
    throw new SkfError(
      `--all covers every dependency, so "${target}" is one target too many.`,
      'Give a target or --all.',
    );
  if (target) {
    const places = scope?.flatMap((place) => place.split(','));
    return oneSkill(
      workspace,
      { target, ecosystem, project, name, scope: places },
      isInteractive() && !options.yes && options.format !== 'json',
    );
  }
  if (!all && !project)
    throw new SkfError(
      'quick-skill needs a target.',
      'Name a package, project, folder or git URL, or pass --all.',
    );
  if (name || scope?.length)
    throw new SkfError('--name and --scope apply to one skill.', 'Give a target, or leave them out.');
  const { everyDependency } = await import('./every-dependency');
  return everyDependency(workspace, { project, ecosystem });
}

import type { GeneratorCallback, Tree } from '@nx/devkit';
import { SkfError } from '@skf/core/errors';
import { isDryRun, writeChanges } from '@skf/core/generator';
import { workspaceOf } from '../../nx-workspace';
import { quickSkill } from '../../quick-skill';
import { report } from '../../report';
import { planStoring, writePlanned, type Outcome } from '../../store-skills';
import { summaryData, summaryText } from '../../summary';
import type { Options } from './options';

export default async function quickSkillGenerator(
  tree: Tree,
  options: Options,
): Promise<GeneratorCallback | undefined> {
  const workspace = await workspaceOf(tree, options);
  const batch = await quickSkill(workspace, options);
  if (!batch) return () => console.log('Nothing was written.');

  const plan = () => planStoring(workspace, batch, options.export);
  const finish = (outcome: Outcome) => {
    report(
      tree.root,
      options,
      summaryData(outcome),
      summaryText(outcome, { dryRun: isDryRun(), isMany: batch.isMany }),
    );
    const failed = outcome.failures.map(({ target }) => target);
    if (failed.length > 0)
      throw new SkfError(
        `No skill was written for ${failed.join(', ')}.`,
        'The summary above gives each cause.',
      );
  };
  if (!isDryRun()) return async () => finish(await writePlanned(workspace.store, plan));
  const outcome = plan();
  writeChanges(tree, outcome.changes);
  finish(outcome);
  return undefined;
}

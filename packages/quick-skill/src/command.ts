import type { OptionsSchema } from '@skf/core/options-schema';
import { workspaceRootOf } from '@skf/core/workspace-root';
import { openStore } from '@skf/skill-store/settings';
import type { Options } from './generators/quick-skill/options';
import generatorSchema from './generators/quick-skill/schema.json';
import { quickSkill } from './quick-skill';
import { report } from './report';
import { planStoring, writePlanned } from './store-skills';
import { summaryData, summaryText } from './summary';

// Nx gives every generator --dry-run; the bin has to bring its own.
export const schema: OptionsSchema = {
  ...generatorSchema,
  properties: {
    ...generatorSchema.properties,
    dryRun: { type: 'boolean', description: 'Report what would be written, and write nothing.' },
  },
};

export async function run(options: Options & { dryRun?: boolean }, cwd: string): Promise<number> {
  const store = await openStore(workspaceRootOf(cwd));
  const workspace = { store, cwd, offline: options.offline, force: options.force };
  const batch = await quickSkill(workspace, options);
  if (!batch) {
    console.log('Nothing was written.');
    return 0;
  }
  const plan = () => planStoring(workspace, batch, options.export);
  const outcome = options.dryRun ? plan() : await writePlanned(store, plan);
  report(
    store.root,
    options,
    summaryData(outcome),
    summaryText(outcome, { dryRun: options.dryRun, isMany: batch.isMany }),
  );
  return outcome.failures.length > 0 ? 2 : 0;
}

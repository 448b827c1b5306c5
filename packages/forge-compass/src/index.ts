import { isDryRun } from '@skf/core/generator';
import { runGate } from './gate';
import type * as Published from './index.d';
import { saveMemory } from './save-memory';

export const forgeCompass: typeof Published.forgeCompass = async (workspace, description, options = {}) => {
  const root = typeof workspace === 'string' ? workspace : workspace.root;
  const { context, updates } = await runGate(root, description, options);
  if (!isDryRun()) context.warnings.push(...(await saveMemory(root, updates, options.print)));
  return context;
};

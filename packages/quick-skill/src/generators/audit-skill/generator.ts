import { globAsync, type Tree } from '@nx/devkit';
import { parseArgs } from 'node:util';
import { auditSkill } from '../../audit/audit-skill';
import { auditText } from '../../audit/audit-text';
import { workspaceOf } from '../../nx-workspace';
import { report } from '../../report';
import type { Options } from './options';

/** Nx reads `--against 4.10` as the number 4.1. */
function versionAsTyped(against: Options['against']): string | undefined {
  if (typeof against !== 'number') return against;
  const { values } = parseArgs({ strict: false, options: { against: { type: 'string' } } });
  return String(values.against ?? against);
}

export default async function auditSkillGenerator(tree: Tree, options: Options): Promise<void> {
  const files = await globAsync(tree, ['**/*']);
  const audit = await auditSkill(
    await workspaceOf(tree, options),
    options.name,
    versionAsTyped(options.against),
    files,
  );
  report(tree.root, options, audit, auditText(audit));
}

import { globAsync, type Tree } from '@nx/devkit';
import { auditSkill } from '../../audit/audit-skill';
import { auditText } from '../../audit/audit-text';
import { workspaceOf } from '../../nx-workspace';
import { report } from '../../report';
import type { Options } from './options';

export default async function auditSkillGenerator(tree: Tree, options: Options): Promise<void> {
  const files = await globAsync(tree, ['**/*']);
  const audit = await auditSkill(
    await workspaceOf(tree, options),
    String(options.name),
    options.against?.toString(),
    files,
  );
  report(tree.root, options, audit, auditText(audit));
}

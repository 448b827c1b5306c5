import { matchersOf, type Direction } from '@skf/core/compass/compass';
import { projectTest } from '@skf/core/compass/scope';
import { versionsOf, type Change } from './change';
import { inScopeOf, needsProjects, noProjects } from './match-files';

/** Rules that can match nothing in either tree, and so would pass every change in silence. */
export async function ruleWarnings(change: Change, directions: Direction[]): Promise<string[]> {
  const warnings: string[] = [];
  const changed = versionsOf(change, 'head');
  for (const direction of directions) {
    const [base, head] = needsProjects(direction)
      ? [await change.base.workspace(), await change.head.workspace()]
      : [noProjects, noProjects];
    const [inBase, inHead] = [inScopeOf(direction, base), inScopeOf(direction, head)];
    const covers = ({ path }: { path: string }) =>
      (inHead(path) || inBase(path)) && !change.head.ignores(path);
    const scope = direction.rules?.scope ?? [];
    if (scope.length > 0 && !changed.some(covers) && !(await change.base.files()).some(covers))
      warnings.push(`The scope of ${direction.id} matches no file: ${scope.join(', ')}`);
    for (const { matcher } of matchersOf(direction)) {
      if (
        matcher.kind === 'dependsOn' &&
        ![...base.projects, ...head.projects].some(projectTest(matcher.value))
      )
        warnings.push(`No project matches "dependsOn: ${matcher.value}" of ${direction.id}.`);
    }
  }
  return warnings;
}

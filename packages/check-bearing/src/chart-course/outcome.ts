import { pluginName, workspaceProject } from '@skf/core/compass/defaults';
import { readSettings } from '@skf/core/compass/settings';
import { oneLine } from '@skf/core/safe-text';
import { readText } from '@skf/core/text-file';
import { join } from 'node:path';
import type { Course } from './chart-course';
import { matchersIn, type Proposal } from './proposal';

/** What was chosen, under the ids that the compass gave the new directions. */
function added({ chosen }: Course, ids: string[]) {
  const fresh = chosen.filter(({ id }) => !id);
  return chosen.map((proposal) => ({
    key: proposal.key,
    id: proposal.id ?? ids[fresh.indexOf(proposal)],
    name: proposal.direction.name,
  }));
}

export const outcomeJson = (course: Course, ids: string[]) =>
  JSON.stringify(
    { version: 1, compass: course.file, proposals: course.proposals, added: added(course, ids) },
    null,
    2,
  );

const canConflict = ({ priority, rules }: Proposal['direction']) =>
  priority === 'high' && Boolean(rules.closes?.length || rules.keep?.length);

const lenientGate = [
  'A step back is reported, but only closing a high-priority direction fails the check.',
  `To fail on every step back, set "failOn": "regression" in the options of ${pluginName} in nx.json.`,
].join('\n');

export function nextStep(root: string, course: Course, ids: string[]): string {
  if (!course.edit) {
    const example = course.proposals.find(({ direction }) => matchersIn(direction.rules).length > 0);
    return [
      `${course.file} was not written.`,
      ...(example
        ? [`To add proposals: nx g skf:chart-course --accept ${example.key} (more keys with commas, or all)`]
        : []),
      'To add your own:  nx g skf:chart-course --name "Leave chalk" --away chalk --toward ansis',
    ].join('\n');
  }
  const isRegistered = readText(join(root, 'nx.json'))?.includes(pluginName);
  const { targetName, failOn } = readSettings(root);
  const check = `nx run ${workspaceProject.name}:${targetName}`;
  const isOnlyReported =
    failOn === 'conflict' && course.chosen.some(({ direction }) => !canConflict(direction));
  return [
    ...added(course, ids).map(({ id, name }) => oneLine(`${id} ${name}`)),
    ...(isOnlyReported ? [lenientGate] : []),
    `Next: commit ${course.file}, ${isRegistered ? '' : 'run nx g skf:init, '}and judge a change with: ${check}`,
  ].join('\n');
}

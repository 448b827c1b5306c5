import type { Tree } from '@nx/devkit';
import { planCompassEdit, saveCompassEdit } from '@skf/core/compass/edit-compass';
import { applyChanges } from '@skf/core/file-changes';
import { isDryRun, printChanges, writeChanges } from '@skf/core/generator';
import { chartCourse } from '../../chart-course/chart-course';
import { nextStep, outcomeJson } from '../../chart-course/outcome';
import type { Options } from './options';

export default async function chartCourseGenerator(tree: Tree, options: Options) {
  const { root } = tree;
  const printsJson = options.format === 'json' && !options.out;
  const say = printsJson ? () => {} : console.log;
  const course = await chartCourse(root, options, say);
  const { file, edit } = course;
  const planned = edit && planCompassEdit(root, file, edit);
  const report = (ids: string[] = []) => {
    if (printsJson) console.log(outcomeJson(course, ids));
    return options.out ? [{ path: options.out, content: `${outcomeJson(course, ids)}\n` }] : [];
  };
  if (isDryRun()) return writeChanges(tree, [...(planned ? [planned.change] : []), ...report(planned?.ids)]);
  return async () => {
    const { ids = [], written = [] } = edit ? await saveCompassEdit(root, file, edit) : {};
    written.push(...applyChanges(root, report(ids)));
    if (!printsJson) printChanges(written);
    say(nextStep(root, course, ids));
  };
}

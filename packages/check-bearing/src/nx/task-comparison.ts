import { compare, type Wanted } from '../git/comparison';
import { optionsAtBase } from './base-options';
import { refuseTrackedRefs } from './env-files';
import type { Task } from './task';
import { typedRefs } from './variables';

const choices = ['target', 'since', 'base', 'head'] as const;

const chosenIn = (options: Wanted = {}): Wanted =>
  Object.fromEntries(choices.flatMap((name) => (options[name] ? [[name, options[name]]] : [])));

/** What tasks with the same options compare. A choice that is written in a file holds only once it is merged. */
export const comparerFor =
  (tasks: Task[]): typeof compare =>
  async (git, wanted, defaultBase) => {
    const [task] = tasks as [Task];
    const typed = { ...chosenIn(task.typed), ...typedRefs() };
    await refuseTrackedRefs(git, typed, tasks);
    const written = choices.filter((name) => wanted[name] && !typed[name]);
    if (written.length === 0) return compare(git, wanted, defaultBase);

    const comparison = await compare(git, typed, defaultBase);
    const merged = (await optionsAtBase(git, comparison.base, [task])).get(task);
    const unmerged = written.find((name) => merged?.[name] !== wanted[name]);
    if (!unmerged) return compare(git, wanted, defaultBase);
    const note = `This change sets the target's option "${unmerged}", which applies once it is merged.`;
    return { ...comparison, note };
  };

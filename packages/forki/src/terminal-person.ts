import { ask } from '@skf/core/terminal';
import type { Person } from './interview';

/** Every answer is typed: a menu would open on one option, and that is a hint. */
export const terminalPerson: Person = ({ step, text, context, problem }) =>
  ask(async (prompts) => {
    if (problem) prompts.log.warn(problem);
    if (context && (!problem || step === 3)) prompts.note(context, `Step ${step}`);
    return (await prompts.text({ message: text })) ?? '';
  });

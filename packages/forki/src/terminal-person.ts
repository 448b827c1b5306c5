import { ask } from '@skf/core/terminal';
import type { Person } from './interview';

const stepNames = [
  'Past',
  'Binary',
  'Reduction',
  'Roles',
  'Examples',
  'Trade-off',
  'Choice',
  'Check',
  'Record',
];

/** Every answer is typed: a menu would open on one option, and that is a hint. */
export function terminalPerson(): Person {
  let greeted = false;
  return ({ step, text, context, problem }) =>
    ask(async (prompts) => {
      if (!greeted) prompts.intro('forki asks, you decide. Type stop or restart at any question.');
      greeted = true;
      if (problem) prompts.log.warn(problem);
      else if (context) prompts.note(context, stepNames[step]);
      return (await prompts.text({ message: text })) ?? '';
    });
}

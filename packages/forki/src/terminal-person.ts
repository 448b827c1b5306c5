import { ask } from '@skf/core/terminal';
import { oneLine } from '@skf/core/safe-text';
import type { Person, Question } from './interview';
import { pausable } from './pause';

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

/** The questions about one role share a drawing of the table. */
const panelOf = ({ key, step, context }: Question) => (step === 3 ? key.split('.')[0] : context);

/** Every answer is typed: a menu would open on one option, and that is a hint. */
export async function terminalPerson(root: string, topic: string) {
  const { intro, log, note, text } = await import('@clack/prompts');
  intro('forki asks, you decide. Type stop or restart at any time; Enter twice pauses.');
  let shown: string | undefined;
  const typing: Person = (question) => {
    const { step, context, problem } = question;
    if (context && panelOf(question) !== shown) note(context, `Step ${step} of 8: ${stepNames[step]}`);
    shown = panelOf(question);
    if (problem) log.warn(problem);
    return ask(async () => (await text({ message: question.text })) ?? '');
  };
  return pausable(root, topic, typing, (kept) =>
    log.step(`${oneLine(kept.text)}\nBefore the pause: ${oneLine(kept.reply)}`),
  );
}

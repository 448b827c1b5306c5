// The two places where a person at a terminal is asked.
import { utcDate } from '@skf/core/dates';
import { terminalText } from '@skf/core/safe-text';
import { ask } from '@skf/core/terminal';
import type { OfficialSkill } from './ecosystem-check';
import type { MadeSkill } from './make-skill';

export async function proceedBeside({ where, install }: OfficialSkill): Promise<boolean> {
  const choice = await ask(({ select }) =>
    select({
      message: terminalText(`The package's authors publish a skill ${where}.`),
      options: [
        { value: 'proceed', label: 'Proceed', hint: 'write one with skf all the same' },
        { value: 'install', label: 'Install', hint: 'print the command that installs theirs' },
        { value: 'abort', label: 'Abort' },
      ],
    }),
  );
  if (choice === 'install') console.log(terminalText(`Install it with: ${install}`));
  return choice === 'proceed';
}

export function review({ draft, problems, tokens }: MadeSkill): Promise<boolean> {
  console.log([draft.page.join(utcDate()), ...problems].join('\n'));
  return ask(({ confirm }) =>
    confirm({
      message: `Write this skill (about ${tokens['SKILL.md']} tokens)?`,
      active: 'Continue',
      inactive: 'Abort',
    }),
  );
}

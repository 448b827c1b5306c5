import type { Tree } from '@nx/devkit';
import { SkfError } from '@skf/core/errors';
import { isDryRun, writeChanges } from '@skf/core/generator';
import { quotedText } from '@skf/core/quoted-text';
import { isInteractive } from '@skf/core/terminal';
import { decide } from '../../decide';
import { keeper } from '../../keep';
import { readAnswers, relayedPerson } from '../../relayed-person';
import { abortedReport, decidedReport, reusedReport } from '../../report';
import { readSetting } from '../../setting';
import { terminalPerson } from '../../terminal-person';
import { exampleCommand } from '../../topic';
import type { Options } from './options';

const print = (report: string) => console.log(`\n${report}`);

export default async function forkiGenerator(tree: Tree, options: Options) {
  const { answers } = options;
  const setting = readSetting(tree.root, quotedText(options.topic, options, exampleCommand));
  for (const warning of setting.warnings) console.warn(`Warning: ${warning}`);
  const relayed = relayedPerson(answers ? await readAnswers(tree.root, answers) : new Map(), answers);
  const terminal =
    !answers && isInteractive() ? await terminalPerson(tree.root, setting.topic.text) : undefined;
  const outcome = await decide(terminal?.person ?? relayed, setting);
  if (terminal && !isDryRun()) terminal.finish(print);

  if (outcome.kind === 'aborted') return print(abortedReport(outcome));
  if (outcome.kind === 'reused') return print(reusedReport(outcome.decision));
  const { verdict, keeping } = outcome;
  if (keeping.status !== 'record') return print(decidedReport(verdict, [keeping.status]));

  const { preview, save } = keeper(tree.root, setting.topic, verdict, keeping);
  if (isDryRun()) {
    print(decidedReport(verdict, ['skipped (dry run)']));
    return writeChanges(tree, await preview());
  }
  return async () => {
    const { lines, failed } = await save();
    print(decidedReport(verdict, lines));
    if (failed)
      throw new SkfError('The decision stands, but not all of it was saved.', 'Keep the report above.');
  };
}

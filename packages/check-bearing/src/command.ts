import { reportFolder } from '@skf/core/compass/defaults';
import { workspaceRootOf } from '@skf/core/workspace-root';
import { appendFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { readText } from '@skf/core/text-file';
import { circumstancesOf, concludeWhole } from './check-bearing';
import type { Options } from './executors/check-bearing/options';
import { inspect } from './inspect';
import { deliverError, reportFile, type Destination } from './report/deliver';

export { default as schema } from './executors/check-bearing/schema.json';

export async function run(typed: Options, cwd: string): Promise<number> {
  const root = workspaceRootOf(cwd, { orRepository: true });
  const options = { ...typed };
  for (const name of ['compass', 'outDir', 'briefs', 'assessments'] as const)
    options[name] &&= resolve(cwd, options[name]);
  const to: Destination = {
    root,
    folder: options.outDir ?? reportFolder,
    format: options.format,
    paths: 'absolute',
  };
  try {
    const inspection = await inspect(root, options);
    const view = {
      gate: options.failOn ?? inspection.rulebook.gate,
      circumstances: await circumstancesOf(inspection),
    };
    const { failed, output } = await concludeWhole(inspection, options, to, view);
    if (options.format === 'github') addToStepSummary(resolve(root, reportFile(to, 'md')));
    console.log(output);
    return failed ? 1 : 0;
  } catch (error) {
    const { message, output } = deliverError(error, to);
    console.error(process.env['SKF_DEBUG'] ? error : message);
    console.log(output);
    return 2;
  }
}

/** GitHub refuses a summary above 1 MiB. */
function addToStepSummary(dashboard: string): void {
  const summary = process.env['GITHUB_STEP_SUMMARY'];
  const readable = readText(dashboard)?.split('\n## 11. ')[0] ?? '';
  if (summary) appendFileSync(summary, readable.slice(0, 300_000));
}

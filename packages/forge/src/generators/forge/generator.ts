import type { Tree } from '@nx/devkit';
import { applyChanges } from '@skf/core/file-changes';
import { isDryRun, writeChanges } from '@skf/core/generator';
import { quotedText } from '@skf/core/quoted-text';
import { isInteractive } from '@skf/core/terminal';
import { checkSkillName, promptFile, standingSkill } from '../../artifact';
import { bind } from '../../bind';
import { formDraft } from '../../draft';
import { draftAtGate } from '../../gate';
import { draftReport } from '../../report';
import { parseSlotValues } from '../../slots';
import type { Options } from './options';

/** Nx has just built it. The devkit is slow to load, so only --project asks for it. */
const graph = async () => (await import('@nx/devkit')).readCachedProjectGraph();

export default async function forgeGenerator(tree: Tree, options: Options) {
  const { root } = tree;
  const { asSkill, out } = options;
  const intent = quotedText(options.intent, options, 'nx g skf:forge "goal: get the tests green"');
  if (asSkill !== undefined) checkSkillName(asSkill);
  const values = parseSlotValues(options.set ?? []);
  const binding = await bind({ ...options, intent, root, graph });

  const printsJson = options.format === 'json' && !out;
  const atGate = isInteractive() && options.format !== 'json';
  const draft = await (atGate ? draftAtGate : formDraft)(binding, values);
  const { file, changes } = asSkill
    ? await standingSkill(root, asSkill, draft, options.force)
    : promptFile(draft);

  const json = JSON.stringify({ format_version: 1, file, ...draft }, null, 2);
  if (out) changes.push({ path: out, content: `${json}\n` });
  if (printsJson) console.log(json);
  else console.log(`${atGate ? '' : draftReport(draft)}\nThe prompt is ${file}. ${draft.usage}\n`);
  return printsJson && !isDryRun() ? () => void applyChanges(root, changes) : writeChanges(tree, changes);
}

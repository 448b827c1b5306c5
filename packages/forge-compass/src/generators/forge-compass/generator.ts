import type { Tree } from '@nx/devkit';
import { SkfError } from '@skf/core/errors';
import { applyChanges } from '@skf/core/file-changes';
import { isDryRun, writeChanges } from '@skf/core/generator';
import { quotedText } from '@skf/core/quoted-text';
import { runGate } from '../../gate';
import { previewMemory, saveMemory } from '../../save-memory';
import type { Options } from './options';

export default async function forgeCompassGenerator(tree: Tree, options: Options) {
  if (options.switch && options.stay)
    throw new SkfError('--switch and --stay contradict each other.', 'Give one.');
  const description = quotedText(options.description, options, 'nx g skf:forge-compass "A canvas app"');
  const printsJson = options.format === 'json' && !options.out;
  const print = printsJson ? () => {} : console.log;
  const { context, updates } = await runGate(tree.root, description, {
    path: options.path,
    onContradiction: options.switch ? 'switch' : options.stay ? 'stay' : undefined,
    print,
  });
  const report = () => {
    const json = JSON.stringify(context, null, 2);
    if (printsJson) console.log(json);
    return options.out ? [{ path: options.out, content: `${json}\n` }] : [];
  };
  if (isDryRun()) return writeChanges(tree, [...previewMemory(tree.root, updates), ...report()]);
  return async () => {
    context.warnings.push(...(await saveMemory(tree.root, updates, print)));
    applyChanges(tree.root, report());
  };
}

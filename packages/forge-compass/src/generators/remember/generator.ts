import type { Tree } from '@nx/devkit';
import { isDryRun, writeChanges } from '@skf/core/generator';
import { decisionLog } from '@skf/core/memory/decision-log';
import { quotedText } from '@skf/core/quoted-text';
import { acknowledgement, exampleCommand, wordsToRemember } from '../../remember';
import { previewMemory, saveMemory } from '../../save-memory';
import type { Options } from './options';

export default function rememberGenerator(tree: Tree, options: Options) {
  const updates = { remembered: wordsToRemember(quotedText(options.words, options, exampleCommand)) };
  if (isDryRun()) return writeChanges(tree, previewMemory(tree.root, updates));
  return async () => {
    await saveMemory(tree.root, updates);
    console.log(`${acknowledgement} See ${decisionLog}.`);
  };
}

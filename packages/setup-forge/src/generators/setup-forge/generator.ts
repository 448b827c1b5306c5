import type { Tree } from '@nx/devkit';
import { isDryRun, writeChanges } from '@skf/core/generator';
import { ask, isInteractive, withProgress } from '@skf/core/terminal';
import { register, unregistered, type Collection } from '../../qmd-index';
import { setupReport } from '../../report';
import { planSetup } from '../../setup';
import type { Options } from './options';

export default async function setupForgeGenerator(tree: Tree, { index, agentSkills, timeout = 5 }: Options) {
  const probing = { root: tree.root, timeoutMs: timeout * 1000 };
  const setup = await withProgress('Trying the optional tools', () => planSetup({ ...probing, agentSkills }));
  const write = writeChanges(tree, setup.changes);
  if (isDryRun()) return console.log(setupReport(setup));

  return async () => {
    await write();
    console.log(setupReport(setup));
    if (setup.searchable.length === 0) {
      if (index) console.log('Note: nothing was indexed. That takes the Deep tier and a working qmd.');
    } else if (index ?? isInteractive()) {
      const collections = await unregistered(setup.searchable, probing);
      if (collections.length === 0)
        console.log('qmd knows these folders already. Refresh them with: qmd update');
      else if (index || (await wantsIndex(collections)))
        console.log((await withProgress('Indexing', () => register(collections, probing))).join('\n'));
    } else if (index === undefined) console.log('To register the skills and docs with qmd, add --index.');
  };
}

const wantsIndex = (collections: Collection[]) => {
  const folders = collections.map(({ folder }) => `${folder}/`).join(', ');
  // The setup is written by now, so Ctrl-C only declines.
  return ask(
    async ({ confirm }) =>
      (await confirm({ message: `Register ${folders} with qmd, so that agents can search them?` })) === true,
  );
};

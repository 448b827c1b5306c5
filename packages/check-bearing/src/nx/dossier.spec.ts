import { compassRepository } from '@skf/testing/compass';
import { writeFiles } from '@skf/testing/folders';
import { run } from '../command';
import { inspect } from '../inspect';
import { dossierOf } from './dossier';

const inEach = (count, name, content) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`packages/p${index}/${name}`, content]));

test.each([
  [2, ['SKF_SHARE_FORGE_MEMORY', 'SKF_SHARE_PACKAGES_P1']],
  [101, ['SKF_CHECK_BEARING']],
])('with %i projects changed, a new match in one alters %j', async (count, altered) => {
  const { root } = compassRepository(
    run,
    [{ rules: { away: [{ text: 'OLD' }] } }],
    inEach(count, 'project.json', {}),
  );
  const after = async (files) => {
    writeFiles(root, files);
    return (await dossierOf(await inspect(root, {}))).fingerprints;
  };
  const before = await after(inEach(count, 'a.txt', 'new'));
  const now = await after({ 'packages/p1/a.txt': 'OLD' });
  expect(
    Object.keys(now)
      .filter((name) => now[name] !== before[name])
      .sort(),
  ).toEqual(altered);
});

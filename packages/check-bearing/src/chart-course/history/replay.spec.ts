import { parseMatchers } from '@skf/core/compass/matcher-flag';
import { tempFolder, writeFiles } from '@skf/testing/folders';
import { gitRepository } from '@skf/testing/git-repository';
import fc from 'fast-check';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { assessChange } from '../../assess';
import { readChange, readSnapshot } from '../../change';
import { openGit } from '../../git/git';
import { matchFiles } from '../../match-files';
import { asDirection } from '../proposal';
import { commitsUpTo } from './commits';
import { replay } from './replay';

const direction = (name, rules, scope = []) =>
  asDirection({
    name,
    priority: 'low',
    rules: {
      scope,
      ...Object.fromEntries(Object.entries(rules).map(([rule, typed]) => [rule, parseMatchers(typed)])),
    },
  });
const paint = "import { red } from 'paint';\nred();\n";

async function trailsOf(root, directions, count = 100) {
  const snapshot = await readSnapshot(openGit(root));
  return replay(snapshot, await commitsUpTo(snapshot, count), directions);
}
const storyOf = ({ start, steps }) => [
  start.away,
  ...steps.map(({ commit, counts }) => `${commit.subject} ${counts.away}`),
];

it('says of each commit what check-bearing says, and counts what a search of its tree finds', async () => {
  const directions = [
    direction('scoped', { away: 'paint#red', toward: 'node:fs' }, ['in/**']),
    direction('mixed', { closes: 'text:TO DO, path:**/*é.ts, code:red($$$)', keep: 'export:Kept' }),
    direction('calls', { away: 'code:$LONG_NAME($$$ARGUMENTS), code:class Kept {}' }),
    direction('relative', { away: 'in/shared' }),
    direction('layers', { closes: 'project:in', away: 'node:*' }),
  ];
  const texts = [
    paint,
    `${paint}red(); // TO DO\n`,
    "require('fs'); 'TO DO';",
    'export class Kept {}',
    "import './shared';",
    "import(/* lazy */ '../in/shared');",
    null,
  ];
  const edit = fc.dictionary(
    fc.constantFrom('in/a.ts', 'in/b é.ts', 'out/a.ts', 'out/:c.ts'),
    fc.constantFrom(...texts),
  );
  const repository = gitRepository();
  const git = openGit(repository.root);
  repository.commit({ 'in/a.ts': paint, 'in/project.json': { name: 'in' } });
  repository.commit({ 'in/a.ts': null, 'out/a.ts': paint }, 'Leave the scope');
  for (const files of fc.sample(edit, { seed: 8, numRuns: 20 })) repository.commit({ ...files });

  const trails = await trailsOf(repository.root, directions);
  for (const [index, { commit }] of trails[0].steps.entries()) {
    const change = await readChange(git, commit.parent, commit.id);
    const { findings } = await assessChange(change, directions);
    const matches = await matchFiles(change.head, directions);
    for (const [which, { direction, steps }] of trails.entries()) {
      expect(steps[index].impact).toBe(findings[which].impact);
      for (const [rule, count] of Object.entries(steps[index].counts))
        expect(count).toBe(direction.rules[rule].flatMap((matcher) => matches.get(matcher)).length);
    }
  }
  expect(new Set(trails.flatMap(({ steps }) => steps.map(({ impact }) => impact))).size).toBeGreaterThan(3);
});

it('takes a merge as one step, keeps empty commits, and ends with the working tree', async () => {
  const { root, git, commit } = gitRepository();
  commit({ 'app/a.ts': paint, 'other.ts': paint });
  git('switch', '-qc', 'side');
  commit({ 'app/b.ts': paint });
  commit({ 'app/c.ts': paint });
  git('switch', '-q', 'main');
  commit({}, ':empty');
  git('merge', '-q', 'side', '-m', 'merge');
  commit({ 'other.ts': null }, 'outside');
  writeFiles(root, { 'app/a.ts': null });
  const [trail] = await trailsOf(join(root, 'app'), [direction('a', { away: 'paint' })]);
  expect(storyOf(trail)).toEqual([1, ':empty 1', 'merge 3', 'outside 3', 'Uncommitted changes 2']);
});

it('stops where a shallow clone does, and steps over a file that the clone lacks', async () => {
  const { root, git, commit } = gitRepository();
  for (const name of ['a', 'b', 'c']) commit({ [`${name}.ts`]: paint, 'big.js': `// ${name}` }, name);
  const clone = tempFolder();
  git('clone', '-q', '--depth=2', `file://${root}`, clone);
  const directions = [direction('a', { away: 'paint' })];
  expect(storyOf((await trailsOf(clone, directions))[0])).toEqual([2, 'c 3']);
  const blob = git('rev-parse', 'HEAD~1:big.js');
  rmSync(join(root, '.git/objects', blob.slice(0, 2), blob.slice(2)));
  expect(storyOf((await trailsOf(root, directions))[0])).toEqual([1, 'b 2', 'c 3']);
});

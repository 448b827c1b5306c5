import { compassRepository } from '@skf/testing/compass';
import { run } from './command';

const directions = [
  { rules: { scope: ['tag:app'], toward: [{ import: 'ansis' }], away: [{ import: 'chalk' }] } },
  { rules: { closes: [{ dependsOn: 'tag:old' }, { code: 'print($$$)', language: 'python' }] } },
  { rules: { away: [{ text: 'OLD' }] } },
];
const base = {
  'packages/app/package.json': { name: 'app', nx: { tags: ['app'] } },
  'packages/old/package.json': { name: 'old', nx: { tags: ['old'] } },
  'packages/app/a.ts': "import c from 'chalk';\nimport { f } from 'old';\nc.red(f());\nc.blue(f(2));\n",
  'packages/app/b.py': 'print(1)\nprint(2)\n',
};
const edits = {
  'packages/app/a.ts': "import c from 'chalk';\nc.red(1);\n",
  'packages/app/b.py': 'print(2)\n',
};
/** Enough files to send the base to a second thread. */
const filler = (text) => Object.fromEntries(Array.from({ length: 1000 }, (_, n) => [`notes/${n}.txt`, text]));

test('a change is judged alike in one thread and in two', async () => {
  const { change } = compassRepository(run, directions, { ...base, ...filler('before') });
  const { impacts } = await change(edits);
  expect(impacts.map(({ evidence }) => evidence.map(({ line }) => line))).toEqual([[4], [3, 4, 1], []]);
  expect((await change(filler('after'))).impacts).toEqual(impacts);
});

test('a refusal in the second thread keeps its next step', async () => {
  const { change } = compassRepository(run, directions, {
    'a.txt': 'OLD\n'.repeat(100_001),
    ...filler('before'),
  });
  expect(await change({ 'a.txt': '', ...filler('after') })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/a\.txt has more than the limit[^]*Split it/),
  });
});

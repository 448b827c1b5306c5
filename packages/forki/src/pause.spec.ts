import { readFiles, tempFolder } from '@skf/testing/folders';
import { pausable } from './pause';

/** Puts the questions, each as [step, context], and gives the replies with the typed ones used up in turn. */
async function sitting(root, questions, typed) {
  const { person, finish } = pausable(
    root,
    'a vs b',
    async () => typed.shift(),
    () => {},
  );
  const replies = [];
  for (const [step, context] of questions) replies.push(await person({ key: 'k', text: '?', step, context }));
  finish(() => {});
  return replies;
}

const [past, first, second, third] = [
  [0, 'past'],
  [1, 'one'],
  [2, 'two'],
  [3, 'three'],
];

async function paused() {
  const root = tempFolder();
  await sitting(root, [first, second, third, third], ['1', '2', '', '']);
  return root;
}

it('gives the kept replies, asks about past decisions afresh, and then forgets', async () => {
  const root = await paused();
  expect(await sitting(root, [past, first, second, third], ['reopen', '3'])).toEqual([
    'reopen',
    '1',
    '2',
    '3',
  ]);
  expect(readFiles(root)).toEqual({});
});

it('asks again from the first question that has changed', async () => {
  expect(await sitting(await paused(), [[1, 'other'], second], ['x', 'y'])).toEqual(['x', 'y']);
});

it('keeps the replies through a second pause that comes before them', async () => {
  const root = await paused();
  await sitting(root, [past, past], ['', '']);
  expect(await sitting(root, [first, second], [])).toEqual(['1', '2']);
});

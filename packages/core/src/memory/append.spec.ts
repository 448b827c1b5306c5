import { readFiles, tempFolder } from '@skf/testing/folders';
import { nodeScript } from '@skf/testing/node-script';
import { run } from '@skf/testing/programs';
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

const script = nodeScript(
  __dirname,
  `
  import { append } from './append';
  const addition = { path: 'memory/assets/day.jsonl', linesAfter: () => 'x'.repeat(5000) + '\\n' };
  append(process.cwd(), addition).catch((error) => console.log(error.problem));`,
);

/** The kernel takes this many blocks of a file and then fails the write, as it does on a full disk. */
async function appendWithRoom(blocks, cwd) {
  const command = `ulimit -f ${blocks}; exec "$0" "$1"`;
  const { output } = await run('sh', ['-c', command, process.execPath, script], { cwd });
  expect(output).toContain('Cannot write memory/assets/day.jsonl');
}

describe.each([0, 1])('a disk with room for %d blocks', (blocks) => {
  it('is left without the new file and the folders made for it', async () => {
    const root = tempFolder();
    mkdirSync(join(root, 'memory'));
    await appendWithRoom(blocks, root);
    expect(readdirSync(root, { recursive: true })).toEqual(['memory']);
  });

  it.each(['', 'earlier\n'])('leaves a file of %j as it was', async (text) => {
    const files = { 'memory/assets/day.jsonl': text };
    const root = tempFolder(files);
    await appendWithRoom(blocks, root);
    expect(readFiles(root)).toEqual(files);
  });
});

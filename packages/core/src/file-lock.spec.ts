import { readFiles, tempFolder, writeFiles } from '@skf/testing/folders';
import { nodeScript } from '@skf/testing/node-script';
import { run, userEnv } from '@skf/testing/programs';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, renameSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { withLock } from './file-lock';

// `hold` blocks the event loop, with the lock, until the file `go` is there.
const script = nodeScript(
  __dirname,
  `
  import { existsSync, readFileSync, writeFileSync, writeSync } from 'node:fs';
  import { withLock } from './file-lock';
  const [, , mode, times = 1] = process.argv;
  const count = () => withLock('count', () => {
    const before = Number(readFileSync('count', 'utf8'));
    if (mode === 'hold') writeSync(1, String(process.pid));
    do Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    while (mode === 'hold' && !existsSync('go'));
    writeFileSync('count', String(before + 1));
  });
  for (let n = 0; n < times; n++) count();`,
);

const children = [];
afterEach(() => children.splice(0).forEach((child) => child.kill('SIGKILL')));

function workspace() {
  const [cwd, locks] = [tempFolder({ count: '0' }), tempFolder()];
  const env = { TMPDIR: locks };
  const start = (program, ...args) => {
    children.push(spawn(program, args, { cwd, env: userEnv(env) }));
    return children.at(-1);
  };
  return {
    cwd,
    start,
    locks: () => readdirSync(locks).map((name) => join(locks, name)),
    count: (times = 1) => run(process.execPath, [script, 'count', String(times)], { cwd, env }),
    async holder() {
      const child = start(process.execPath, script, 'hold');
      await once(child.stdout, 'data');
      return child;
    },
  };
}

async function kill(child) {
  child.kill('SIGKILL');
  await once(child, 'exit');
}

it('lets runs take turns, and leaves nothing behind', async () => {
  const { cwd, count, locks } = workspace();
  await Promise.all([count(10), count(10), count(10), count(10)]);
  expect([readFiles(cwd), locks()]).toEqual([{ count: '40' }, []]);
});

it('does not wait for a run that was killed', async () => {
  const { cwd, count, holder, locks } = workspace();
  await kill(await holder());
  expect(await count()).toMatchObject({ status: 0, output: '' });
  expect([readFiles(cwd), locks()]).toEqual([{ count: '1' }, []]);
});

it('does not wait for a killed run that its parent never collects', async () => {
  const { count, start } = workspace();
  const parent = start('sh', '-c', '"$0" "$1" hold & exec sleep 600', process.execPath, script);
  process.kill(Number(await once(parent.stdout, 'data')), 'SIGKILL');
  expect(await count()).toMatchObject({ status: 0, output: '' });
});

it("does not wait for a process that was given a killed run's id", async () => {
  const { count, holder, locks } = workspace();
  const killed = await holder();
  await kill(killed);
  const [claim] = locks();
  renameSync(claim, claim.replace(`_${killed.pid}_`, `_${process.pid}_`));
  expect(await count()).toMatchObject({ status: 0, output: '' });
});

it('waits for a blocked run however old its lock is, and says for which', async () => {
  const { cwd, holder, locks, start } = workspace();
  const first = await holder();
  utimesSync(locks()[0], 1e9, 1e9);
  const second = start(process.execPath, script);
  const ended = once(second, 'close');
  const said = await Promise.race([once(second.stderr, 'data'), ended]);
  expect(String(said)).toContain(`Waiting for another skf run (process ${first.pid}) to finish with count`);
  writeFiles(cwd, { go: '' });
  await ended;
  expect(readFiles(cwd).count).toBe('2');
});

it('waits for a run in another container until its claim is old', async () => {
  const { cwd, holder, locks, start } = workspace();
  await kill(await holder());
  const [claim] = locks();
  renameSync(claim, claim.replace(/_[\da-f]{24}_/, '_elsewhere_'));
  const [foreign] = locks();
  const next = start(process.execPath, script);
  expect(String(await once(next.stderr, 'data'))).toContain('Waiting for another skf run');
  utimesSync(foreign, 1e9, 1e9);
  await once(next, 'close');
  expect(readFiles(cwd).count).toBe('1');
});

it('is released when the work fails', async () => {
  const path = join(tempFolder(), 'file');
  await expect(withLock(path, () => Promise.reject(new Error('failed')))).rejects.toThrow('failed');
  expect(await withLock(path, () => 'done')).toBe('done');
});

// A run puts down a claim, and has the lock if no other live claim is there. A claim names its process, so a
// killed run is seen to be gone at once. A heartbeat could not tell that from a run that is only busy.
import { createHash, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, readlinkSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode, fileError, SkfError } from './errors';
import { withProgress } from './terminal';

const longestWaitMs = 60_000;
/** The processes of another container cannot be seen. No write takes nearly this long. */
const unseenClaimMs = 600_000;

/** Runs a read, edit and write of `path` while no other skf process does. The lock leaves no file in the workspace. */
export async function withLock<Result>(path: string, work: () => Result | Promise<Result>): Promise<Result> {
  const lock = `skf-${digest(resolve(path))}`;
  const claim = [lock, processTable(), process.pid, startOf(process.pid), randomUUID()].join('_');
  const deadline = Date.now() + longestWaitMs;
  const takeTurn = async (rival: string | undefined) => {
    for (; rival; rival = rivalOf(claim, lock)) {
      if (Date.now() > deadline)
        throw new SkfError(
          `Another skf run (process ${partsOf(rival).pid}) is still writing ${path}.`,
          `Let it finish, then run the command again. If there is no such run, delete ${join(tmpdir(), rival)}.`,
        );
      await sleep(10 + Math.random() * 90);
    }
  };
  try {
    const rival = rivalOf(claim, lock);
    if (rival) {
      const label = `Waiting for another skf run (process ${partsOf(rival).pid}) to finish with ${path}`;
      await withProgress(label, () => takeTurn(rival));
    }
    return await work();
  } finally {
    remove(claim);
  }
}

/** Puts the claim down. Where another is there, takes it back and gives that one. */
function rivalOf(claim: string, lock: string): string | undefined {
  try {
    writeFileSync(join(tmpdir(), claim), '');
    for (const other of readdirSync(tmpdir()).filter((name) => name.startsWith(lock) && name !== claim)) {
      const isRival = isLive(other);
      remove(isRival ? claim : other);
      if (isRival) return other;
    }
    return undefined;
  } catch (error) {
    throw fileError('write', tmpdir(), error);
  }
}

function partsOf(claim: string) {
  const [, table, pid, start] = claim.split('_');
  return { table, pid: Number(pid), start };
}

function isLive(claim: string): boolean {
  const { table, pid, start } = partsOf(claim);
  if (table === processTable()) return [start, ''].includes(startOf(pid) ?? 'ended');
  return Date.now() - (attempt(() => statSync(join(tmpdir(), claim)).mtimeMs) ?? 0) < unseenClaimMs;
}

/** The same for processes that can see each other. */
const processTable = () => digest(`${hostname()} ${attempt(() => readlinkSync('/proc/self/ns/pid'))}`);

/** When a process started, as its id may be given out again. Empty where the system does not say, undefined once it has ended. */
function startOf(pid: number): string | undefined {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (errorCode(error) === 'ESRCH') return undefined;
  }
  const status = attempt(() => readFileSync(`/proc/${pid}/stat`, 'utf8')) ?? '';
  const fields = status.replace(/.*\) /s, '').split(' ');
  return fields[0] === 'Z' ? undefined : (fields[19] ?? '');
}

const digest = (text: string) => createHash('sha256').update(text).digest('hex').slice(0, 24);

/** Another user's claim cannot be removed, and does no harm once its run has ended. */
const remove = (claim: string) => attempt(() => rmSync(join(tmpdir(), claim)));

function attempt<Value>(action: () => Value): Value | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

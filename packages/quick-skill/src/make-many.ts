import { errorMessage } from '@skf/core/errors';
import pLimit from 'p-limit';
import {
  checkEcosystem,
  makeSkill,
  sourceOf,
  type MadeSkill,
  type SkillJob,
  type Workspace,
} from './make-skill';
import type { Batch, Failure } from './store-skills';

/** Enough to overlap downloads, and few enough that only a few syntax trees are in memory at once. */
const atOnce = 4;

async function attempt(workspace: Workspace, job: SkillJob): Promise<MadeSkill | Failure> {
  try {
    const source = await sourceOf(workspace, job);
    return await makeSkill(workspace, job, source, await checkEcosystem(workspace, source));
  } catch (error) {
    return { target: job.target, error: errorMessage(error) };
  }
}

/** Runs every job. One that fails is reported, and stops no other. */
export async function makeMany(workspace: Workspace, jobs: SkillJob[]): Promise<Batch> {
  let done = 0;
  let reportedAt = Date.now();
  const results = await pLimit(atOnce).map(jobs, async (job) => {
    const result = await attempt(workspace, job);
    done++;
    if (Date.now() - reportedAt > 1000) {
      reportedAt = Date.now();
      process.stderr.write(`${done} of ${jobs.length} packages read…\n`);
    }
    return result;
  });
  return {
    made: results.filter((result) => 'draft' in result),
    failures: results.filter((result) => 'error' in result),
    isMany: true,
  };
}

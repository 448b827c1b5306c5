import { errorMessage } from '@skf/core/errors';
import {
  checkEcosystem,
  makeSkill,
  sourceOf,
  type MadeSkill,
  type SkillJob,
  type Workspace,
} from './make-skill';
import type { Failure } from './store-skills';

/** One job of many. It runs in a worker thread where there are enough jobs to repay starting one. */
export async function attempt({
  workspace,
  job,
}: {
  workspace: Workspace;
  job: SkillJob;
}): Promise<MadeSkill | Failure> {
  try {
    const source = await sourceOf(workspace, job);
    return await makeSkill(workspace, job, source, await checkEcosystem(workspace, source));
  } catch (error) {
    return { target: job.target, error: errorMessage(error) };
  }
}

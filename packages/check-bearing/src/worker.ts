// A tally in a second thread. Only plain data crosses, so matchers go by their order and errors by their text.
import { matchersOf, type Direction } from '@skf/core/compass/compass';
import { SkfError } from '@skf/core/errors';
import { threadPool } from '@skf/core/thread-pool';
import { openGit } from './git/git';
import type { Match } from './match-files';
import { tally, type Tally, type TallyJob } from './tally';
import { workspaceOf, type Workspace } from './workspace/workspace';

interface Request extends Pick<TallyJob, 'versions' | 'textFiles'> {
  root: string;
  groups: ({ directions: Direction[] } & Pick<Workspace, 'projects' | 'aliases'>)[];
}

type Reply = (Omit<Tally, 'matches'> & { found: Match[][] }) | Pick<SkfError, 'problem' | 'nextStep'>;

const matchersIn = (groups: { directions: Direction[] }[]) =>
  groups.flatMap(({ directions }) => directions.flatMap(matchersOf)).map(({ matcher }) => matcher);

export async function tallyInThread({ git, groups, ...files }: TallyJob): Promise<Tally> {
  const request: Request = {
    ...files,
    root: git.root,
    groups: groups.map(({ directions, workspace: { projects, aliases } }) => ({
      directions,
      projects,
      aliases,
    })),
  };
  const pool = await threadPool(require.resolve('skf/package.json'), 'check-bearing', 'answer', 1);
  const reply = (await pool.run(request).finally(() => pool.destroy())) as Reply;
  if ('problem' in reply) throw new SkfError(reply.problem, reply.nextStep);
  const { found, ...rest } = reply;
  return { ...rest, matches: new Map(matchersIn(groups).map((matcher, at) => [matcher, found[at] ?? []])) };
}

export async function answer({ root, groups, ...files }: Request): Promise<Reply> {
  try {
    const { matches, ...rest } = await tally({
      ...files,
      git: openGit(root),
      groups: groups.map(({ directions, projects, aliases }) => ({
        directions,
        workspace: workspaceOf(projects, aliases),
      })),
    });
    return { ...rest, found: matchersIn(groups).map((matcher) => matches.get(matcher) ?? []) };
  } catch (error) {
    if (error instanceof SkfError) return { problem: error.problem, nextStep: error.nextStep };
    throw error;
  }
}

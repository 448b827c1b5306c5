import { writeFiles } from '@skf/testing/folders';
import { linkPackedPlugin } from '@skf/testing/nx-workspace';
import { installFolder } from '@skf/testing/packed-plugin';
import { skfBin } from '@skf/testing/programs';
import { join } from 'node:path';
import { installedPackages } from '../npm-packages';
import { sideBySide } from './measure';
import { noOpPlugin } from './no-op-plugin';
import { printTable, show, target } from './report';

const hundred =
  `@apollo/client @hono/node-server @nestjs/common @octokit/rest @reduxjs/toolkit @sinclair/typebox
  @tanstack/query-core @trpc/server ajv archiver async axios bcryptjs better-auth body-parser bullmq chalk cheerio
  chokidar class-validator clsx commander compression cookie cors cron csv-parse d3-array date-fns dayjs debug
  decimal.js dotenv drizzle-orm eventemitter3 execa express fast-glob fastify form-data fs-extra fuse.js glob got
  graphql handlebars helmet hono i18next immer immutable ioredis joi jose js-yaml jsonwebtoken knex koa ky kysely
  lodash lru-cache luxon marked mime minimatch mobx mongodb ms mysql2 nanoid nodemailer ora p-limit papaparse pg pino
  preact qs react react-hook-form react-router redux rxjs semver simple-git socket.io superjson swr tar undici uuid
  validator vue winston ws xstate yargs zod zustand`.split(/\s+/);

export async function benchmark(): Promise<void> {
  const cwd = await installedPackages('hundred', hundred);
  linkPackedPlugin(cwd);
  const nx = join(installFolder(24), 'node_modules/.bin/nx');
  const syncedBy = (generator: string) => () =>
    writeFiles(cwd, { 'nx.json': { analytics: false, sync: { globalGenerators: [generator] } } });
  const fresh = () => {
    writeFiles(cwd, { skills: null, '.agents': null, 'AGENTS.md': null });
    syncedBy('skf:sync')();
  };
  const all = await sideBySide(
    {
      'skf quick-skill --all': {
        cwd,
        prepare: fresh,
        argv: ['node', skfBin, 'quick-skill', '--all', '--offline'],
      },
      'nx g skf:quick-skill --all': {
        cwd,
        prepare: fresh,
        argv: [nx, 'g', 'skf:quick-skill', '--all', '--offline'],
      },
    },
    3,
  );
  writeFiles(cwd, noOpPlugin);
  const sync = await sideBySide(
    {
      'nx sync:check': { cwd, prepare: syncedBy('skf:sync'), argv: [nx, 'sync:check'] },
      'nx sync:check, no-op generator': { cwd, prepare: syncedBy('no-op:nothing'), argv: [nx, 'sync:check'] },
    },
    9,
  );
  printTable(
    [`${hundred.length} dependencies`, 'Time, peak memory'],
    Object.entries({ ...all, ...sync }).map(([name, measured]) => [name, show(measured)]),
  );
  target('seconds for every dependency under Nx', all['nx g skf:quick-skill --all'].seconds, { under: 15 });
  target('MB for every dependency under Nx', all['nx g skf:quick-skill --all'].peakMb, { under: 1024 });
  target(
    'seconds that a clean sync adds',
    sync['nx sync:check'].seconds - sync['nx sync:check, no-op generator'].seconds,
    { under: 0.3 },
  );
}

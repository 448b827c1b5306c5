// What forge adds to a generator that does nothing, with a cached guide.
import { tempFolder, writeFiles } from '@skf/testing/folders';
import { loopback } from '@skf/testing/loopback';
import { nxWorkspace } from '@skf/testing/nx-workspace';
import { checkout, mustRun } from '@skf/testing/programs';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sideBySide, type Command } from './measure';
import { noOpPlugin } from './no-op-plugin';
import { printTable, show, target } from './report';

/** Our own guides, padded with prose to about the size of the vendors' pages. */
function guide(file: string, kilobytes: number): string {
  const padding =
    '\n## Notes\n\n- A remark about **something** else, of the length that such remarks usually have.\n';
  const text = readFileSync(join(checkout, 'packages/forge/src/adapters', file), 'utf8');
  return text + padding.repeat((kilobytes * 1024) / padding.length);
}

const adapters = ['codex-goals', 'claude-session', 'gpt-image', 'higgsfield'];

const cases = {
  'codex-goals': ['get checkout latency under 120 ms without breaking the API'],
  'codex-goals --project': ['get checkout latency under 120 ms', '--project=app'],
  'claude-session': ['finish the retry logic', '--model=opus-5'],
  'claude-session --project': ['finish the retry logic', '--model=opus-5', '--project=app'],
  'gpt-image': ['hero image of a ceramic mug, soft morning light, no text'],
  higgsfield: ['8 second vertical clip, slow dolly in on a red fox in the snow'],
};

export async function benchmark(): Promise<void> {
  const pages: Record<string, string | undefined> = {
    '/using_goals_in_codex.md': guide('codex-goals/fallback.md', 20),
    '/claude-prompting-best-practices.md': guide('claude-session/fallback/general.md', 60),
    '/prompting-claude-opus-5.md': guide('claude-session/fallback/opus-5.md', 12),
    '/SKILL.md': guide('gpt-image/fallback.md', 25),
    '/prompt-engineering.md': guide('higgsfield/fallback.md', 22),
  };
  const server = await loopback(({ url = '', headers }, response) => {
    const status = !pages[url] ? 404 : headers['if-none-match'] ? 304 : 200;
    response.writeHead(status, { etag: '"1"' }).end(pages[url]);
  });
  const { root: cwd, nxBin } = nxWorkspace({
    'packages/app/package.json': { name: 'app', scripts: { test: 'exit 0' } },
    'forge-memory/compass.md':
      '---compass-data---\ndirections: [{ id: D1, name: Edge, priority: high }]\n---end-compass-data---\n',
  });
  const references = Object.fromEntries(adapters.map((adapter) => [adapter, `${server.url}/`]));
  writeFiles(cwd, {
    ...noOpPlugin,
    '_bmad/skf/config.yaml': JSON.stringify({
      forge_references: references,
      forge_guide_recheck_seconds: 3600,
    }),
  });
  // Nx's plugin workers count towards a command's CPU time only if it outlives them, which skews the difference.
  const env = { SKF_CACHE_DIR: tempFolder(), NX_ISOLATE_PLUGINS: 'false' };
  const commands: Record<string, Command> & { nothing: Command } = {
    nothing: { cwd, env, argv: [nxBin, 'g', 'no-op:nothing'] },
  };
  const revalidated = { 'codex-goals --reference': [...cases['codex-goals'], `--reference=${server.url}/`] };
  for (const [name, args] of Object.entries({ ...cases, ...revalidated })) {
    const all = ['g', 'skf:forge', ...args, `--adapter=${name.split(' ')[0]}`];
    const { output } = await mustRun(nxBin, all, { cwd, env });
    if (output.includes('stale-guide')) throw new Error(`${name} did not use its guide:\n${output}`);
    commands[name] = { cwd, env, argv: [nxBin, ...all] };
  }
  const measured = await sideBySide(commands, 9);
  server.close();
  const base = measured['nothing'];
  const rows = Object.entries(measured).map(([name, each]) => ({
    name,
    each,
    added: each.seconds - (base?.seconds ?? NaN),
    addedCpu: each.cpuSeconds - (base?.cpuSeconds ?? NaN),
  }));
  printTable(
    ['Generator', 'Whole command', 'Added', 'Added CPU'],
    rows.map(({ name, each, added, addedCpu }) => [
      name,
      show(each),
      `${added.toFixed(2)} s`,
      `${addedCpu.toFixed(2)} s`,
    ]),
  );
  target('most seconds added to a no-op generator', Math.max(...rows.map(({ added }) => added)), {
    under: 0.2,
  });
}

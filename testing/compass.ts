import { tempFolder, writeFiles, type Files } from './folders';
import { gitRepository } from './git-repository';

export const compassFile = 'forge-memory/compass.md';

/** A compass document. Directions are high in priority, and numbered from D1, unless they say otherwise. */
export function compassOf(directions: object[], generated = new Date()): string {
  const rows = directions.map((direction, index) => {
    const id = `D${index + 1}`;
    return `  - ${JSON.stringify({ id, name: `Direction ${index + 1}`, priority: 'high', ...direction })}\n`;
  });
  const day = generated.toISOString().slice(0, 10);
  return `# Compass\n\n---compass-data---\nversion: 1\ngenerated: ${day}\ndirections:\n${rows.join('')}---end-compass-data---\n`;
}

type Command = (options: object, cwd: string) => Promise<number>;

/**
 * A repository with these directions and files on `main`, and a branch to change them on.
 * `check` runs the command in this process, as a person would outside CI.
 */
export function compassRepository(command: Command, directions: object[], files: Files = {}) {
  for (const name of ['CI', 'NX_BASE', 'NX_HEAD', 'GITHUB_STEP_SUMMARY'])
    Reflect.deleteProperty(process.env, name);
  const repository = gitRepository(tempFolder());
  repository.commit({
    [compassFile]: compassOf(directions),
    'package.json': { workspaces: ['packages/*'] },
    ...files,
  });
  repository.git('checkout', '--quiet', '-b', 'change');

  async function check(options: object = {}, cwd = repository.root) {
    const { log, error } = console;
    const printed = { stdout: '', stderr: '' };
    console.log = (text: string) => (printed.stdout += `${text}\n`);
    console.error = (text: string) => (printed.stderr += `${text}\n`);
    const status = await command({ format: 'json', ...options }, cwd).finally(() =>
      Object.assign(console, { log, error }),
    );
    const json = (printed.stdout.startsWith('{') ? JSON.parse(printed.stdout) : {}) as Record<
      string,
      unknown
    >;
    return { ...json, ...printed, status };
  }
  const change = (changed: Files, options?: object) => {
    writeFiles(repository.root, changed);
    return check(options);
  };
  return { ...repository, check, change };
}

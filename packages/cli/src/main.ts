import { errorMessage, SkfError } from '@skf/core/errors';
import { commands } from './commands';
import { helpText, parseFlags } from './flags';

const wantsHelp = (args: string[]) => args.includes('--help') || args.includes('-h');

async function main([name = '--help', ...args]: string[]): Promise<number> {
  const usage = `Usage: skf <${[...commands.keys()].join('|')}> [options]. Add --help to a command for its options.`;
  if (wantsHelp([name])) {
    console.log(usage);
    return 0;
  }
  const command = await commands.get(name)?.();
  if (!command)
    throw new SkfError(
      `skf has no command "${name}".`,
      `${usage}\nEverything else runs through Nx: nx list skf`,
    );
  if (wantsHelp(args)) {
    console.log(helpText(name, command.schema));
    return 0;
  }
  return command.run(parseFlags(name, command.schema, args) as never, process.cwd());
}

// A reader that stops early, such as `head`, is no failure.
process.stdout.on('error', () => undefined);

// Left to itself, Node would first free every syntax tree.
process.once('beforeExit', () => process.exit());

main(process.argv.slice(2)).then(
  (status) => (process.exitCode = status),
  (error: unknown) => {
    console.error(process.env['SKF_DEBUG'] ? error : errorMessage(error));
    process.exitCode = 2;
  },
);

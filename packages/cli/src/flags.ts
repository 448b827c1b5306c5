import { errorMessage, SkfError } from '@skf/core/errors';
import { kebabCase, positionalIndex, type OptionSchema, type OptionsSchema } from '@skf/core/options-schema';
import { parseArgs } from 'node:util';

const optionsOf = (schema: OptionsSchema) =>
  Object.entries(schema.properties).filter(([, option]) => !option['x-nx-only']);
const isPositional = (option: OptionSchema) => positionalIndex(option) !== undefined;

/** Reads a command line by the same schema that Nx uses. */
export function parseFlags(command: string, schema: OptionsSchema, args: string[]): Record<string, unknown> {
  const misuse = (problem: string) => new SkfError(problem, `Run "skf ${command} --help" for the options.`);
  const options = optionsOf(schema);
  const flags = options.map(([name, { type }]) => [
    kebabCase(name),
    { type: type === 'boolean' ? 'boolean' : 'string', multiple: type === 'array' },
  ]);
  let parsed: { values: Record<string, unknown>; positionals: string[] };
  try {
    parsed = parseArgs({
      args,
      options: Object.fromEntries(flags),
      allowPositionals: true,
      allowNegative: true,
    });
  } catch (error) {
    throw misuse(errorMessage(error).replace(/\. To specify a positional.*/s, '.'));
  }
  const extra = parsed.positionals[options.filter(([, option]) => isPositional(option)).length];
  if (extra !== undefined) throw misuse(`Unexpected argument "${extra}".`);

  const values = options.map(([name, option]) => {
    const flag = kebabCase(name);
    const value = parsed.values[flag] ?? parsed.positionals[positionalIndex(option) ?? -1] ?? option.default;
    if (value === undefined) {
      if (schema.required?.includes(name)) throw misuse(`The ${flag} is missing.`);
      return [name, undefined];
    }
    if (option.enum && !option.enum.includes(String(value))) {
      throw misuse(`--${flag} takes ${option.enum.join(', ')}; "${String(value)}" is none of them.`);
    }
    if (option.type !== 'number' && option.type !== 'integer') return [name, value];
    if (!/^\d+$/.test(String(value))) throw misuse(`--${flag} takes a whole number, not "${String(value)}".`);
    return [name, Number(value)];
  });
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}

export function helpText(command: string, schema: OptionsSchema): string {
  const rows = optionsOf(schema).map(([name, option]) => {
    const value = option.type === 'boolean' ? '' : ` <${option.enum?.join('|') ?? 'value'}>`;
    return `  ${isPositional(option) ? `<${name}>` : `--${kebabCase(name)}${value}`}\n      ${option.description}`;
  });
  const positionals = optionsOf(schema).flatMap(([name, option]) =>
    isPositional(option) ? ` [${name}]` : [],
  );
  return `Usage: skf ${command}${positionals.join('')} [options]\n\n${schema.description}\n\n${rows.join('\n')}`;
}

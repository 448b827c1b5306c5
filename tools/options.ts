// Derives option types (options.ts) and the option tables in docs from each schema.json.
// With --check it writes nothing and fails when one is out of date.
import { kebabCase, positionalIndex, type OptionsSchema } from '@skf/core/options-schema';
import { compile, type JSONSchema } from 'json-schema-to-typescript';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';

const find = (pattern: string) => globSync(pattern, { cwd: join(__dirname, '..'), absolute: true });
const read = (file: string) => (existsSync(file) ? readFileSync(file, 'utf8') : '');

function table({ properties }: OptionsSchema): string {
  const rows = Object.entries(properties).map(([name, option]) => {
    const flag = positionalIndex(option) === undefined ? `--${kebabCase(name)}` : `<${name}>`;
    const values = option.enum?.map((value) => `\`${value}\``).join(', ') ?? [option.type].flat()[0];
    const fallback = option.default === undefined ? '' : ` Default: \`${JSON.stringify(option.default)}\`.`;
    return `| \`${flag}\` | ${values} | ${option.description.replaceAll('|', '\\|')}${fallback} |\n`;
  });
  return `| Option | Value | Meaning |\n|---|---|---|\n${rows.join('')}`;
}

function types(schema: OptionsSchema): Promise<string> {
  const { properties, required } = schema;
  return compile({ type: 'object', properties, required } as JSONSchema, 'Options', {
    additionalProperties: false,
    bannerComment: '// Written by `npm run options` from schema.json.',
    style: { singleQuote: true, printWidth: 110 },
  });
}

async function main(): Promise<void> {
  const wanted = new Map<string, string>();
  const tables = new Map<string, string>();
  for (const file of find('packages/*/src/{generators,executors}/*/schema.json')) {
    const schema = JSON.parse(read(file)) as OptionsSchema;
    if (Object.keys(schema.properties).length === 0) continue;
    wanted.set(join(dirname(file), 'options.ts'), await types(schema));
    tables.set(basename(dirname(file)), table(schema));
  }
  for (const file of find('docs/*.md')) {
    const marked = /(<!-- options: (\S+) -->\n)[^]*?(?=<!-- \/options -->)/g;
    wanted.set(
      file,
      read(file).replace(marked, (_, open: string, name: string) => open + tables.get(name)),
    );
  }
  for (const [file, text] of wanted) {
    if (read(file) === text) continue;
    if (!process.argv.includes('--check')) writeFileSync(file, text);
    else {
      console.error(`${file} does not match its schema.json. Run: npm run options`);
      process.exitCode = 1;
    }
  }
}

void main();

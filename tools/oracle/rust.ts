import { mustRun } from '@skf/testing/programs';
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { globSync } from 'tinyglobby';
import { cargoEnv, crateFolder, projectUsing } from '../debian-crates';
import { rustdocNames } from './rustdoc-names';
import { holdsName, type Case } from './score';

const pinned = 'serde_json anyhow regex clap chrono tokio serde log itertools bytes rand syn'.split(' ');

/** A line of `cargo check --message-format json`. */
interface Message {
  package_id?: string;
  manifest_path?: string;
  target?: { name: string; kind: string[] };
  features?: string[];
  cfgs?: string[];
}

/** Whether a cfg predicate holds where these options are set. */
function holds(predicate: string, set: Set<string>): boolean {
  let text = `all(${predicate})`.replace(/\w+(?: = "[^"]*")?(?![\w(])/g, (option) =>
    set.has(option.replace(' = ', '=')) ? '1' : '0',
  );
  const innermost = /(all|any|not)\(([01, ]*)\)/;
  while (innermost.test(text)) {
    text = text.replace(innermost, (_, operator: string, values: string) =>
      (operator === 'any' ? values.includes('1') : values.includes('0') === (operator === 'not')) ? '1' : '0',
    );
  }
  return text !== '0';
}

async function caseOf(name: string): Promise<Case> {
  const cwd = await projectUsing(name);
  const checked = await mustRun('cargo', ['check', '--message-format', 'json'], { cwd, env: cargoEnv });
  const messages = checked.stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Message);
  const libraries = messages.filter(({ target }) => target && !target.kind.includes('custom-build'));
  const libraryOf = (folder: string) =>
    libraries.findLast(
      ({ manifest_path }) =>
        dirname(manifest_path ?? '').replace(/-\d+\.\d+\.\d.*/, '') === folder.replace(/-\d+\.\d+\.\d.*/, ''),
    );
  const platform = (await mustRun('rustc', ['--print', 'cfg'], { cwd })).stdout.split('\n');
  const optionsOf = (one: string) =>
    messages
      .filter(({ package_id }) => package_id === libraryOf(crateFolder(one))?.package_id)
      .flatMap(({ features = [], cfgs = [] }) => [
        ...features.map((feature) => `feature="${feature}"`),
        ...cfgs,
      ]);
  const sources = (one: string) =>
    globSync('**/*.rs', { cwd: crateFolder(one), absolute: true })
      .map((file) => readFileSync(file, 'utf8'))
      .join('\n');
  const code = sources(name);
  const isWritten = (exported: string) =>
    new RegExp(
      `\\b(fn|struct|enum|union|trait|type|const|static|mod|as|macro_rules!)\\s+${exported}\\b|\\buse [^;]*\\b${exported}\\b`,
    ).test(code);
  const packages = new Map(libraries.map(({ target, package_id }) => [target?.name ?? '', package_id ?? '']));
  const main = libraryOf(crateFolder(name));
  return {
    name,
    cwd,
    args: [`crates:${name}`, '--offline'],
    truth: () => rustdocNames(main?.target?.name ?? name, packages, cwd),
    apart(_module, exported, entry) {
      if (!entry) return isWritten(exported) ? undefined : 'made by a macro or build script';
      const set = new Set([
        ...platform,
        'doc',
        ...optionsOf(name),
        ...optionsOf(entry.source_package ?? name),
      ]);
      return entry.condition && !holds(entry.condition, set) ? 'behind a gate that is off here' : undefined;
    },
    sourceRoot: ({ source_package = name }) =>
      dirname(
        libraryOf(crateFolder(source_package))?.manifest_path ?? `${crateFolder(source_package)}/Cargo.toml`,
      ),
    // A renamed item cites the line of its own name, and a whole crate the start of its file.
    declares({ export_name, export_type, source_line, source_package }, line) {
      if (holdsName(line, export_name) || (export_type === 'namespace' && source_line === 1)) return true;
      const renames = (source_package ? code + sources(source_package) : code).matchAll(
        new RegExp(`(\\w+)\\s+as\\s+${export_name}\\b`, 'g'),
      );
      return [...renames].some(([, declared = '']) => holdsName(line, declared));
    },
  };
}

export async function corpus(packages: string[]): Promise<Case[]> {
  const cases: Case[] = [];
  for (const name of packages.length > 0 ? packages : pinned) cases.push(await caseOf(name));
  return cases;
}

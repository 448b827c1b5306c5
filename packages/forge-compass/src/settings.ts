import { readConfig } from '@skf/core/config';
import { oneLine } from '@skf/core/safe-text';
import * as v from 'valibot';
import { buildPaths, type BuildPath } from './build-paths';
import { vocabulary, type Vocabulary } from './vocabulary';

export interface Settings extends Vocabulary {
  paths: BuildPath[];
}

const text = v.pipe(v.string('Give text'), v.transform(oneLine), v.nonEmpty('Give text'));
const letter = v.pipe(text, v.toUpperCase(), v.regex(/^[A-Z]$/, 'Give one letter'));
const signal = v.pipe(text, v.toLowerCase(), v.regex(/[\p{L}\p{N}]/u, 'Give a word or a phrase'));
const signals = v.pipe(
  v.unknown(),
  v.transform((typed) => [typed ?? []].flat()),
  v.array(signal),
);
const someSignals = v.optional(signals, []);

const ownPath = v.pipe(
  v.strictObject(
    {
      path: letter,
      name: text,
      when: v.pipe(v.array(v.pipe(signals, v.nonEmpty('Give a signal'))), v.nonEmpty('Give a signal')),
      over: v.optional(v.array(letter)),
      extension_required: v.optional(v.boolean()),
      prerequisite: v.optional(text),
    },
    'A path takes path, name and when, and may take over, extension_required and prerequisite',
  ),
  v.transform(({ path, extension_required, ...rest }): BuildPath => ({
    ...rest,
    letter: path,
    extensionRequired: extension_required,
  })),
);

const ownSettings = v.strictObject(
  {
    paths: v.nullish(v.array(ownPath), []),
    products: someSignals,
    platform: someSignals,
    developer: someSignals,
    everyday: someSignals,
    office: someSignals,
    unrelated: someSignals,
  },
  'The settings are paths, products, platform, developer, everyday, office and unrelated',
);

/** The built-in paths and signals with the workspace's own. A path with a built-in letter replaces it. */
export async function readSettings(root: string): Promise<Settings> {
  const { forge_compass: own } = await readConfig(root, { forge_compass: v.nullish(ownSettings, {}) });
  const both = (kind: keyof Vocabulary & keyof typeof own) => [...vocabulary[kind], ...own[kind]];
  return {
    paths: [...new Map([...buildPaths, ...own.paths].map((path) => [path.letter, path])).values()],
    products: both('products'),
    platform: both('platform'),
    developer: both('developer'),
    everyday: both('everyday'),
    office: both('office'),
    microsoft: vocabulary.microsoft,
    unrelated: both('unrelated'),
  };
}

import { join, posix } from 'node:path';
import * as v from 'valibot';
import { choice } from '../choice';
import { SkfError } from '../errors';
import { parseJson } from '../json-data';
import { readText } from '../text-file';
import { defaultCompass, defaultTargetName, gates, pluginName } from './defaults';

const knownKeys = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.strictObject(entries, ({ expected }) =>
    expected === 'never' ? `Unknown option. Use ${Object.keys(entries).join(', ')}` : `Expected ${expected}`,
  );

const judgeSchema = knownKeys({
  provider: choice(['anthropic', 'openai-compatible']),
  model: v.string(),
  baseUrl: v.optional(v.pipe(v.string(), v.url())),
  apiKeyEnv: v.optional(v.string()),
  timeoutSeconds: v.optional(v.pipe(v.number(), v.minValue(1)), 120),
});

const optionsSchema = knownKeys({
  compass: v.optional(
    v.pipe(
      v.string(),
      v.transform((path) => posix.normalize(path.replaceAll('\\', '/'))),
    ),
    defaultCompass,
  ),
  failOn: v.optional(choice(gates), 'conflict'),
  targetName: v.optional(v.string(), defaultTargetName),
  judge: v.optional(
    v.pipe(
      judgeSchema,
      v.check(
        ({ provider, baseUrl }) => provider === 'anthropic' || Boolean(baseUrl),
        'An openai-compatible judge needs its baseUrl',
      ),
    ),
  ),
});

export type JudgeSettings = v.InferOutput<typeof judgeSchema>;
export type Settings = v.InferOutput<typeof optionsSchema> & { defaultBase?: string };

interface NxJson {
  plugins?: (string | { plugin?: string; options?: unknown } | null)[];
  defaultBase?: string;
  affected?: { defaultBase?: string };
}

export const defaultBaseIn = ({ defaultBase, affected }: NxJson) => defaultBase ?? affected?.defaultBase;

/** The options of `skf/plugin` in the text of an nx.json, with their defaults. */
export function parseSettings(nxJsonText: string | undefined): Settings {
  const nxJson = (nxJsonText === undefined ? {} : (parseJson(nxJsonText, 'nx.json') ?? {})) as NxJson;
  const entry = [nxJson.plugins]
    .flat()
    .find((entry) => typeof entry === 'object' && entry?.plugin === pluginName);
  const result = v.safeParse(optionsSchema, (typeof entry === 'object' && entry?.options) || {});
  if (result.success) return { ...result.output, defaultBase: defaultBaseIn(nxJson) };
  throw new SkfError(
    result.issues
      .map((issue) => `nx.json: ${v.getDotPath(issue) ?? 'options'}: ${issue.message}.`)
      .join('\n'),
    `Correct the options of ${pluginName} in nx.json, then run the command again.`,
  );
}

export const readSettings = (root: string) => parseSettings(readText(join(root, 'nx.json')));

// The two files that Skill Forge keeps its tier in, so that either tool can read the other's.
import { SkfError } from '@skf/core/errors';
import type { FileChange } from '@skf/core/file-changes';
import { truncate } from '@skf/core/safe-text';
import { megabyte, readText } from '@skf/core/text-file';
import { join } from 'node:path';
import * as v from 'valibot';
import { fileIfAbsent } from './registration';
import { tierNamed, tiers, type Tier, type TierState } from './tier';
import { tools } from './tools';

const tierFile = '_bmad/_memory/forger-sidecar/forge-tier.yaml';
export const preferencesFile = '_bmad/_memory/forger-sidecar/preferences.yaml';

const defaultPreferences = `# ${tiers.join(', ')}, or null to let setup-forge detect the tier.
tier_override: null
default_source_authority: community
default_confidence_threshold: 0.7
`;

export interface Sidecar {
  previous?: TierState;
  override?: Tier;
  warnings: string[];
}

export async function readSidecar(root: string): Promise<Sidecar> {
  const warnings: string[] = [];
  async function read<Schema extends v.GenericSchema>(file: string, schema: Schema, otherwise: string) {
    const text = readText(join(root, file), megabyte);
    if (text === undefined) return undefined;
    const { parseYaml } = await import('@skf/core/yaml-data');
    try {
      return parseYaml(text, schema, { file });
    } catch (error) {
      if (!(error instanceof SkfError)) throw error;
      warnings.push(`${error.problem}. ${otherwise}`);
      return undefined;
    }
  }

  const anyKeys = v.record(v.string(), v.unknown(), 'Write one "key: value" a line');
  const saved = await read(
    tierFile,
    v.object({ tier: v.optional(v.unknown()), tools: v.nullish(anyKeys) }),
    'It is written afresh.',
  );
  const tier = tierNamed(saved?.data.tier);
  const working = tools.map(({ key }) => key).filter((key) => saved?.data.tools?.[key] === true);

  const preferences = await read(preferencesFile, anyKeys, 'The detected tier is used.');
  const key = Object.keys(preferences?.data ?? {}).find((key) => /^tier[ _-]?override$/i.test(key)) ?? '';
  const typed = preferences?.data[key] ?? '';
  const override = tierNamed(typed);
  if (typed !== '' && !override) {
    const at = `${preferencesFile}:${preferences?.lineOf([key])}`;
    const value = truncate(typeof typed === 'object' ? 'a list or map' : `"${typed}"`, 60);
    warnings.push(
      `${at}: tier_override is ${value}, not one of ${tiers.join(', ')}. The detected tier is used.`,
    );
  }
  return { previous: tier && { tier, working }, override, warnings };
}

/** The tier file is left alone while it is true, so that a rerun leaves nothing to commit. */
export function sidecarChanges(root: string, { previous }: Sidecar, now: TierState): FileChange[] {
  const isCurrent = previous?.tier === now.tier && previous.working.join() === now.working.join();
  const content = [
    '# Written by nx g skf:setup-forge. To choose a tier, set tier_override in preferences.yaml.',
    'tools:',
    ...tools.map(({ key }) => `  ${key}: ${now.working.includes(key)}`),
    `tier: ${now.tier}`,
    `tier_detected_at: ${new Date().toISOString()}\n`,
  ].join('\n');
  return [
    ...(isCurrent ? [] : [{ path: tierFile, content }]),
    ...fileIfAbsent(root, preferencesFile, defaultPreferences),
  ];
}

import { parseJson, serializeJson, type NxJsonConfiguration } from '@nx/devkit';
import type { FileChange } from '@skf/core/file-changes';
import { readText } from '@skf/core/text-file';
import { join } from 'node:path';

export function registerInNxJson(root: string): FileChange[] {
  const nxJson = parseJson<NxJsonConfiguration>(readText(join(root, 'nx.json')) ?? '{}');
  const before = serializeJson(nxJson);
  const plugins = (nxJson.plugins ??= []);
  if (!plugins.some((entry) => (typeof entry === 'string' ? entry : entry.plugin) === 'skf/plugin'))
    plugins.push('skf/plugin');
  const generators = ((nxJson.sync ??= {}).globalGenerators ??= []);
  if (!generators.includes('skf:sync')) generators.push('skf:sync');
  const content = serializeJson(nxJson);
  return content === before ? [] : [{ path: 'nx.json', content }];
}

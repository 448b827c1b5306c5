import { existsSync } from 'node:fs';
import { parsedFile } from './parsed-file';

/** A reader whose parser is loaded only once there is a file for it. */
function lazyReader(load: () => Promise<(text: string) => unknown>) {
  let reader: Promise<(path: string) => unknown> | undefined;
  return async (path: string | undefined): Promise<unknown> =>
    path && existsSync(path) ? (await (reader ??= load().then(parsedFile)))(path) : undefined;
}

export const readJson = parsedFile((text): unknown => JSON.parse(text));

export const readJsonWithComments = lazyReader(async () => (await import('jsonc-parser')).parse);

export const readToml = lazyReader(async () => {
  const { parse } = await import('smol-toml');
  return (text) => parse(text, { integersAsBigInt: 'asNeeded' });
});

export const readYaml = lazyReader(async () => {
  const { readYamlText } = await import('@skf/core/yaml-document');
  // Every value as written: a version range such as 1.10 is no number.
  return (text) => readYamlText(text, { asText: true }).value;
});

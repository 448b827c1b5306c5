import { SkfError } from '@skf/core/errors';
import type { Workspace } from './workspace';

type Setting = 'npm_url' | 'pypi_url' | 'crates_index_url' | 'github_api_url';

/** Where a public service is reached instead, without a trailing slash: `SKF_PYPI_URL`, else `pypi_url` in the settings. */
export async function mirrorUrl(setting: Setting, workspace: Workspace): Promise<string | undefined> {
  const [{ configFile, readConfig }, v] = await Promise.all([import('@skf/core/config'), import('valibot')]);
  const variable = `SKF_${setting.toUpperCase()}`;
  const url =
    process.env[variable] ||
    (await readConfig(workspace.root, { [setting]: v.nullish(v.string()) }))[setting];
  if (!url) return undefined;
  const plain = url.trim().replace(/^sparse\+/, '');
  if (/^https?:$/.test(URL.parse(plain)?.protocol ?? '')) return plain.replace(/\/+$/, '');
  throw new SkfError(
    `${process.env[variable] ? variable : `${setting} in ${configFile}`} is not an http or https URL.`,
    'Give the whole address, such as https://mirror.example.com.',
  );
}

import { SkfError, withoutCredentials } from '@skf/core/errors';
import { readText } from '@skf/core/text-file';
import { parse as parseIni } from 'ini';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { readToml } from '../data-files';
import { listAt, textAt, textsAt, valueAt } from '../loose-data';
import { governing, type Workspace } from '../workspace';
import { normalName } from './requirement';
import { readRequirementsFiles } from './requirements-file';

/** A simple index. Its `url` may be a folder, and may hold credentials. */
export interface Index {
  url: string;
  name?: string;
  /** A `main` index replaces PyPI, an `extra` one is asked before it, and an `explicit` one only by name. */
  role: 'main' | 'extra' | 'explicit';
  login?: { username: string; password: string };
  /** Globs for the names that come only from such an index, and for those that it is never asked about. */
  includes?: string[];
  excludes?: string[];
}

export const pypiHost = 'pypi.org';
const publicIndex: Index = { url: `https://${pypiHost}/simple`, name: 'pypi', role: 'main' };

export const isPublicIndex = ({ url }: Index) => URL.parse(url)?.host === pypiHost;

const indexes = (role: Index['role'], ...lists: (string | undefined)[]) =>
  lists
    .flatMap((list) => list?.match(/\S+/g) ?? [])
    .map((text): Index => {
      const [, name, url = text] = /^([\w.-]+)=(.+)/.exec(text) ?? [];
      return { url, name, role };
    });

/** The indexes to ask, in order: the one that a lockfile or manifest names, or else those that the project's tool would ask. */
export async function indexesFor(
  recorded: string | undefined,
  workspace: Workspace,
  wanted = '',
): Promise<Index[]> {
  const all = await configuredIndexes(workspace);
  if (!recorded) {
    const main = all.find(({ role }) => role === 'main') ?? publicIndex;
    const usual = [...all.filter(({ role }) => role === 'extra'), main];
    return (await allowedFor(wanted, usual)).map(withLogin);
  }
  const bare = (url: string) => withoutCredentials(url).replace(/\/$/, '');
  const known =
    [...all, publicIndex].find(
      ({ name, url }) => name?.toLowerCase() === recorded.toLowerCase() || bare(url) === bare(recorded),
    ) ?? all.find(({ url }) => URL.parse(url)?.origin === recorded);
  if (known ?? /[\\/]/.test(recorded)) return [withLogin(known ?? { url: recorded, role: 'explicit' })];
  throw new SkfError(
    `No Python index named ${recorded} is set up.`,
    'Add it to pyproject.toml or the Pipfile.',
  );
}

async function allowedFor(name: string, indexes: Index[]): Promise<Index[]> {
  if (!name || !indexes.some(({ includes, excludes }) => includes?.length || excludes?.length))
    return indexes;
  const { default: picomatch } = await import('picomatch');
  const isAmong = (globs: string[] = []) => picomatch(globs.map(normalName))(normalName(name));
  const reserved = indexes.filter(({ includes }) => isAmong(includes));
  return reserved.length > 0 ? reserved : indexes.filter(({ excludes }) => !isAmong(excludes));
}

async function configuredIndexes(workspace: Workspace): Promise<Index[]> {
  const { env } = process;
  const userFolder = env['XDG_CONFIG_HOME'] || env['APPDATA'] || join(homedir(), '.config');
  const found = [
    ...indexes('main', env['UV_DEFAULT_INDEX'], env['UV_INDEX_URL']),
    ...indexes('extra', env['UV_INDEX'], env['UV_EXTRA_INDEX_URL']),
  ];
  for (const folder of governing(workspace.dependents[0] ?? workspace.root, workspace)) {
    const tool = valueAt(await readToml(join(folder, 'pyproject.toml')), 'tool');
    const listed = readRequirementsFiles(folder);
    const holds = (file: string) => existsSync(join(folder, file));
    const usesPdm = holds('pdm.lock') || holds('pdm.toml') || valueAt(tool, 'pdm');
    found.push(
      ...uvIndexes((await readToml(join(folder, 'uv.toml'))) ?? valueAt(tool, 'uv'), folder),
      ...poetryIndexes(listAt(tool, 'poetry', 'source')),
      ...(usesPdm ? await (await import('./pdm-indexes')).pdmIndexes(tool, folder, userFolder) : []),
      ...(holds('Pipfile') ? await (await import('./pipenv')).pipfileIndexes(folder) : []),
      ...indexes('main', listed.index),
      ...indexes('extra', ...listed.extraIndexes),
    );
  }
  return [
    ...found,
    ...indexes('main', pipSetting('index-url', userFolder)),
    ...indexes('extra', pipSetting('extra-index-url', userFolder)),
    ...uvIndexes(await readToml(join(userFolder, 'uv/uv.toml')), userFolder),
  ];
}

const uvIndexes = (settings: unknown, folder: string): Index[] => [
  ...listAt(settings, 'index').map((index): Index => {
    const url = textAt(index, 'url') ?? '';
    const role = valueAt(index, 'default') ? 'main' : valueAt(index, 'explicit') ? 'explicit' : 'extra';
    return { url: url.includes('://') ? url : resolve(folder, url), name: textAt(index, 'name'), role };
  }),
  ...indexes('main', textAt(settings, 'index-url')),
  ...indexes('extra', ...textsAt(settings, 'extra-index-url')),
];

/** Poetry drops PyPI once any source is primary, so the last primary one takes its place. */
function poetryIndexes(sources: unknown[]): Index[] {
  const last = sources.findLast(
    (source) => !/^(explicit|supplemental)$/.test(textAt(source, 'priority') ?? ''),
  );
  return sources.map((source) => ({
    url: textAt(source, 'url') ?? publicIndex.url,
    name: textAt(source, 'name'),
    role: source === last ? 'main' : textAt(source, 'priority') === 'explicit' ? 'explicit' : 'extra',
  }));
}

function pipSetting(key: string, userFolder: string): string | undefined {
  const { PIP_CONFIG_FILE, VIRTUAL_ENV, ...env } = process.env;
  const name = process.platform === 'win32' ? 'pip.ini' : 'pip.conf';
  const folders = [VIRTUAL_ENV, join(userFolder, 'pip'), join(homedir(), 'Library/Application Support/pip')];
  const usual = [...folders, join(homedir(), '.pip'), '/etc', '/etc/xdg/pip'].map(
    (path) => path && join(path, name),
  );
  const files = /^(\/dev\/null|nul)$/.test(PIP_CONFIG_FILE ?? '') ? [] : [PIP_CONFIG_FILE, ...usual];
  const values = files.flatMap((file) => {
    // pip also takes `key: value`, and values that go on over indented lines.
    const settings = parseIni(
      (file ? (readText(file) ?? '') : '')
        .replace(/^([\w-]+) *:/gm, '$1 =')
        .replace(/\r?\n[ \t]+(?=\w+:\/\/)/g, ' '),
    );
    return ['install', 'global'].flatMap((section) =>
      [key, key.replaceAll('-', '_')].map((spelling) => textAt(settings, section, spelling)),
    );
  });
  return env[`PIP_${key.toUpperCase().replaceAll('-', '_')}`] || values.find(Boolean);
}

/** Adds the login that PDM's settings, uv's or Poetry's variables, or .netrc hold for an index. */
function withLogin(index: Index): Index {
  const url = URL.parse(index.url);
  if (!url?.host || url.username || isPublicIndex(index)) return index;
  const name = index.name?.toUpperCase().replace(/\W/g, '_');
  const netrc = readText(process.env['NETRC'] || join(homedir(), '.netrc')) ?? '';
  const machine = netrc
    .split(/\b(?=machine\s|default\s)/)
    .find((entry) => entry.split(/\s+/, 2)[1] === url.hostname);
  const part = (variable: string, word: string) =>
    process.env[`UV_INDEX_${name}_${variable}`] ??
    process.env[`POETRY_HTTP_BASIC_${name}_${variable}`] ??
    new RegExp(`\\s${word}\\s+(\\S+)`).exec(machine ?? '')?.[1];
  url.username = encodeURIComponent(index.login?.username ?? part('USERNAME', 'login') ?? '');
  url.password = encodeURIComponent(index.login?.password ?? part('PASSWORD', 'password') ?? '');
  return { ...index, url: url.href };
}

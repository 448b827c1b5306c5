import { errorMessage, SkfError, withoutCredentials } from '@skf/core/errors';
import { readText } from '@skf/core/text-file';
import Config from '@npmcli/config';
import { definitions, flatten, shorthands } from '@npmcli/config/lib/definitions';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { unescape } from 'node:querystring';
import { readToml, readYaml } from '../data-files';
import { tableAt, textAt } from '../loose-data';
import { mirrorUrl } from '../services';
import { urlWithVariables, withVariables } from '../variables';
import type { Workspace } from '../workspace';
import { parseLockText } from './lock-text';

export type NpmOptions = Record<string, unknown>;

export const defaultRegistry = String(definitions['registry']?.default);

const withSlash = (url: string) => url.replace(/\/?$/, '/');

export const hostOf = (url: string) => URL.parse(url)?.host ?? '';

/** Yarn reaches the public registry under a host of its own. */
const isPublicRegistry = (url: string) =>
  hostOf(url) === hostOf(defaultRegistry) || hostOf(url).endsWith('.yarnpkg.com');

/** The settings that npm itself would use in the workspace: registries, tokens, proxies and certificates. */
export async function npmOptions({ root }: Workspace): Promise<NpmOptions> {
  const config = new Config({
    definitions,
    flatten,
    shorthands,
    npmPath: join(
      dirname(process.execPath),
      process.platform === 'win32' ? '' : '../lib',
      'node_modules/npm',
    ),
    argv: [],
    cwd: root,
    // The loader exports its settings into the environment that it is given.
    env: { ...process.env },
  } as ConstructorParameters<typeof Config>[0]);
  try {
    await config.load();
  } catch (error) {
    throw new SkfError(`Cannot read npm's settings: ${errorMessage(error)}`, 'Correct your .npmrc.');
  }
  const options: NpmOptions = { ...config.flat, ...(await otherRegistries(root)) };
  const ofYarn = await readYaml(join(root, '.yarnrc.yml'));
  if (ofYarn) addYarnSettings(options, await readYaml(join(homedir(), '.yarnrc.yml')));
  addYarnSettings(options, ofYarn);
  await addBunSettings(options, root);
  return options;
}

/** The registries that Yarn 1 keeps in .yarnrc and pnpm in pnpm-workspace.yaml, under npm's keys. */
async function otherRegistries(root: string): Promise<NpmOptions> {
  const ofPnpm = await readYaml(join(root, 'pnpm-workspace.yaml'));
  const scopes = Object.entries(tableAt(ofPnpm, 'registries')).map(
    ([scope, url]) => [scope === 'default' ? 'registry' : `${scope}:registry`, url] as const,
  );
  const ofYarn = parseLockText(readText(join(root, '.yarnrc')) ?? '');
  const settings = [...Object.entries({ ...ofYarn, ...tableAt(ofPnpm) }), ...scopes];
  return Object.fromEntries(settings.filter(([key]) => /^(@.+:)?registry$/.test(key)));
}

/** Yarn 2 and later keep registries and tokens in .yarnrc.yml and not in .npmrc. */
function addYarnSettings(options: NpmOptions, yarnrc: unknown): void {
  const setting = (section: unknown, key: string) =>
    textAt(section, key)?.replace(
      /\$\{(\w+)(?::?-([^}]*))?\}/g,
      (_, variable: string, fallback = '') => process.env[variable] || fallback,
    );
  const addLoginOf = (registry: unknown, section: unknown) =>
    addLogin(options, registry, setting(section, 'npmAuthToken'), setting(section, 'npmAuthIdent'));
  const scopes = Object.entries(tableAt(yarnrc, 'npmScopes'));
  const sections = [
    ['registry', yarnrc],
    ...scopes.map(([scope, section]) => [`@${scope}:registry`, section]),
  ];
  for (const [key, section] of sections as [string, unknown][]) {
    options[key] = setting(section, 'npmRegistryServer') || options[key];
    addLoginOf(options[key] ?? options['registry'], section);
  }
  for (const [registry, section] of Object.entries(tableAt(yarnrc, 'npmRegistries')))
    addLoginOf(registry, section);
}

/** In bunfig.toml a registry is a URL, which may hold a login, or a table. */
async function addBunSettings(options: NpmOptions, root: string): Promise<void> {
  if (!['bunfig.toml', 'bun.lock', 'bun.lockb'].some((name) => existsSync(join(root, name)))) return;
  const userFile = join(process.env['XDG_CONFIG_HOME'] || homedir(), '.bunfig.toml');
  for (const file of [userFile, join(root, 'bunfig.toml')]) {
    const install = tableAt(await readToml(file), 'install');
    const scopes = Object.entries(tableAt(install, 'scopes')).map(
      ([scope, registry]) => [`@${scope.replace(/^@/, '')}:registry`, registry] as const,
    );
    for (const [key, registry] of [['registry', install['registry']] as const, ...scopes]) {
      const field = (name: string) => withVariables(textAt(registry, name) ?? '');
      const url = urlWithVariables(textAt(registry) ?? textAt(registry, 'url') ?? '');
      if (url) options[key] = withoutCredentials(url);
      const inUrl = unescape(/:\/\/([^/]*)@/.exec(url)?.[1] ?? '');
      const login = field('username') ? `${field('username')}:${field('password')}` : inUrl;
      addLogin(options, options[key] ?? options['registry'], field('token'), login);
    }
  }
}

function addLogin(options: NpmOptions, registry: unknown, token?: string, login?: string): void {
  const key = withSlash(String(registry).replace(/^https?:/, ''));
  if (token) options[`${key}:_authToken`] = token;
  if (login) options[`${key}:_auth`] = login.includes(':') ? Buffer.from(login).toString('base64') : login;
}

/** The registry for a name. One that a lockfile records wins, unless it is the public one, which npm also swaps. */
export async function registryOf(name: string, options: NpmOptions, workspace: Workspace, recorded?: string) {
  const scoped = name.startsWith('@') ? options[`${name.split('/')[0]}:registry`] : undefined;
  const configured = String(scoped ?? options['registry']);
  const isElsewhere = recorded && !isPublicRegistry(recorded) && hostOf(recorded) !== hostOf(configured);
  const chosen = isElsewhere ? recorded : configured;
  const isPublic = isPublicRegistry(chosen);
  const mirror = isPublic ? await mirrorUrl('npm_url', workspace) : undefined;
  // A restricted package on the public registry is scoped, and takes a login.
  const hasLogin = Object.keys(options).some(
    (key) => key.startsWith('//') && isPublicRegistry(`https:${key}`),
  );
  return { url: withSlash(mirror ?? chosen), isPublic, mayBeRestricted: hasLogin && name.startsWith('@') };
}

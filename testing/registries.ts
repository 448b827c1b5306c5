// Loopback stand-ins for npm, PyPI, crates.io and GitHub, answering in each service's documented format.
import { createHash } from 'node:crypto';
import type { RequestListener } from 'node:http';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { tarball, zip, type Contents } from './archives';
import { tempFolder } from './folders';
import { loopback } from './loopback';
import type { Env } from './programs';

/** A body, a document to send as JSON, or a handler. */
type Page = Buffer | string | object | RequestListener;

const digest = (algorithm: string, bytes: Buffer, encoding: 'hex' | 'base64' = 'hex') =>
  createHash(algorithm).update(bytes).digest(encoding);

export const status =
  (code: number, headers = {}): RequestListener =>
  (_, response) =>
    response.writeHead(code, headers).end();

/** Serves `pages` by path, and 404 for the rest. A test may replace any page. */
export async function site() {
  const pages = new Map<string, Page>();
  const server = await loopback((request, response) => {
    const page = pages.get(decodeURIComponent(request.url ?? '').replace(/\?.*/, '')) ?? status(404);
    if (typeof page === 'function') page(request, response);
    else if (typeof page === 'string') response.setHeader('content-type', 'text/html').end(page);
    else if (Buffer.isBuffer(page)) response.end(page);
    else response.setHeader('content-type', 'application/json').end(JSON.stringify(page));
  });
  return { ...server, pages, asked: () => server.requests.map(({ url }) => decodeURIComponent(url ?? '')) };
}

export async function npmRegistry() {
  const server = await site();
  const published = new Map<string, Record<string, object>>();
  /** The last version published is the `latest`. Returns the archive's path. */
  const publish = (
    manifest: { name: string; version: string; [field: string]: unknown },
    files: Contents = { 'index.js': 'exports.answer = 42;\n' },
    archive = tarball('package', { 'package.json': manifest, ...files }),
  ) => {
    const { name, version } = manifest;
    const path = `/${name}/-/${name.replace(/.*\//, '')}-${version}.tgz`;
    const dist = { tarball: server.url + path, integrity: `sha512-${digest('sha512', archive, 'base64')}` };
    const versions = { ...published.get(name), [version]: { ...manifest, dist } };
    published.set(name, versions);
    server.pages.set(path, archive).set(`/${name}`, { name, versions, 'dist-tags': { latest: version } });
    return path;
  };
  return { ...server, publish };
}

interface PythonRelease {
  /** Further lines of its metadata. */
  headers?: string[];
  readme?: string;
  format?: 'wheel' | 'sdist';
  yanked?: string;
}

/** Speaks the simple API under /simple, and unless `simpleOnly` PyPI's JSON API too. */
export async function pythonIndex({ simpleOnly = false } = {}) {
  const server = await site();
  const anchors = new Map<string, string>();
  const publish = (name: string, version: string, files: Contents, release: PythonRelease = {}) => {
    const { headers = [], readme = '', format = 'wheel', yanked } = release;
    const normal = name.toLowerCase().replace(/[-_.]+/g, '-');
    const stem = `${normal.replaceAll('-', '_')}-${version}`;
    const metadata = [
      'Metadata-Version: 2.1',
      `Name: ${name}`,
      `Version: ${version}`,
      ...headers,
      '',
      readme,
    ].join('\n');
    const info = {
      METADATA: metadata,
      WHEEL: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
      RECORD: Object.keys(files)
        .map((file) => `${file},,\n`)
        .join(''),
    };
    const inInfo = Object.entries(info).map(([file, text]) => [`${stem}.dist-info/${file}`, text]);
    const [filename, archive] =
      format === 'wheel'
        ? [`${stem}-py3-none-any.whl`, zip({ ...files, ...Object.fromEntries(inInfo) })]
        : [`${stem}.tar.gz`, tarball(stem, { ...files, 'PKG-INFO': metadata })];
    const [path, sha256] = [`/packages/${filename}`, digest('sha256', archive)];
    const mark = yanked === undefined ? '' : ` data-yanked="${yanked}"`;
    const anchor = `<a href="../..${path}#sha256=${sha256}" data-requires-python="&gt;=3.8"${mark}>${filename}</a>`;
    anchors.set(normal, `${anchors.get(normal) ?? ''}${anchor}<br>\n`);
    server.pages
      .set(path, archive)
      .set(`/simple/${normal}/`, `<!DOCTYPE html><body>${anchors.get(normal)}</body>`);
    if (simpleOnly) return path;
    const yanking = { yanked: yanked !== undefined, yanked_reason: yanked ?? null };
    const page = {
      info: { name, version, project_urls: null, home_page: null, ...yanking },
      urls: [{ filename, url: server.url + path, size: archive.length, digests: { sha256 }, ...yanking }],
    };
    server.pages.set(`/pypi/${normal}/${version}/json`, page).set(`/pypi/${normal}/json`, page);
    return path;
  };
  return { ...server, publish };
}

/** A sparse index, for names of four letters or more. */
export async function crateRegistry() {
  const server = await site();
  server.pages.set('/config.json', { dl: `${server.url}/crates/{crate}/{crate}-{version}.crate` });
  const publish = (
    name: string,
    vers: string,
    files: Contents = { 'src/lib.rs': 'pub fn answer() {}\n' },
    { yanked = false, manifest = '' } = {},
  ) => {
    const cargoToml = `[package]\nname = "${name}"\nversion = "${vers}"\n${manifest}`;
    const archive = tarball(`${name}-${vers}`, { 'Cargo.toml': cargoToml, ...files });
    const path = `/crates/${name}/${name}-${vers}.crate`;
    const entry = `/${name.slice(0, 2)}/${name.slice(2, 4)}/${name}`.toLowerCase();
    const line = JSON.stringify({
      name,
      vers,
      deps: [],
      cksum: digest('sha256', archive),
      features: {},
      yanked,
    });
    server.pages.set(path, archive).set(entry, `${server.pages.get(entry) ?? ''}${line}\n`);
    return path;
  };
  return { ...server, publish };
}

/** All four, and an environment that reaches only them, with an empty cache and none of this machine's settings. */
export async function publicServices() {
  const [npm, pypi, crates, github] = await Promise.all([
    npmRegistry(),
    pythonIndex(),
    crateRegistry(),
    site(),
  ]);
  const home = tempFolder();
  const own = Object.keys(process.env).filter((name) =>
    /^(npm_config_|pip_|uv_|cargo_|poetry_|skf_|virtual_env|conda_prefix)|proxy$/i.test(name),
  );
  const env: Env = {
    ...Object.fromEntries(own.map((name) => [name, undefined])),
    SKF_NPM_URL: npm.url,
    SKF_PYPI_URL: pypi.url,
    SKF_CRATES_INDEX_URL: crates.url,
    SKF_GITHUB_API_URL: github.url,
    SKILLS_API_URL: github.url,
    SKF_CACHE_DIR: join(home, 'cache'),
    CARGO_HOME: join(home, 'cargo'),
    XDG_CONFIG_HOME: home,
    NETRC: join(home, 'netrc'),
    PIP_CONFIG_FILE: devNull,
    npm_config_userconfig: join(home, 'npmrc'),
    npm_config_globalconfig: join(home, 'global-npmrc'),
  };
  const close = () => [npm, pypi, crates, github].forEach((server) => server.close());
  return { npm, pypi, crates, github, home, env, close };
}

export type PublicServices = Awaited<ReturnType<typeof publicServices>>;

/** Fresh services for each test of the file, with this process's environment aimed at them. */
export function usePublicServices(): PublicServices {
  const { beforeEach, afterEach } = globalThis as unknown as Record<string, (hook: () => unknown) => void>;
  const services = {} as PublicServices;
  const before = process.env;
  beforeEach?.(async () => {
    Object.assign(services, await publicServices());
    const variables = Object.entries({ ...before, ...services.env });
    process.env = Object.fromEntries(variables.filter(([, value]) => value !== undefined));
  });
  afterEach?.(() => {
    services.close();
    process.env = before;
  });
  return services;
}

import { join } from 'node:path';
import { readToml } from '../data-files';
import { listAt, tableAt, textAt, textsAt } from '../loose-data';
import { urlWithVariables } from '../variables';
import type { Index } from './indexes';

/** The sources of a PDM project. One named `pypi` replaces PyPI, and PDM's settings add to those of pyproject.toml. */
export async function pdmIndexes(tool: unknown, folder: string, userFolder: string): Promise<Index[]> {
  const files = [join(folder, 'pdm.toml'), join(userFolder, 'pdm/config.toml')];
  const stored = (await Promise.all(files.map(readToml))).map((settings) => tableAt(settings, 'pypi'));
  const { PDM_PYPI_URL: url, PDM_PYPI_USERNAME: username, PDM_PYPI_PASSWORD: password } = process.env;
  const tables = [
    ...listAt(tool, 'pdm', 'source'),
    { name: 'pypi', url, username, password },
    ...stored.flatMap((settings) => [
      { ...settings, name: 'pypi' },
      ...Object.keys(settings).map((name) => ({ ...tableAt(settings, name), name })),
    ]),
  ];
  return [...new Set(tables.map((table) => textAt(table, 'name')))].flatMap((name): Index[] => {
    const own = tables.filter((table) => textAt(table, 'name') === name);
    const field = (key: string) => own.map((table) => textAt(table, key)).find(Boolean) ?? '';
    if (!field('url')) return [];
    return [
      {
        url: urlWithVariables(field('url')),
        name,
        role: name === 'pypi' ? 'main' : 'extra',
        login: field('username') ? { username: field('username'), password: field('password') } : undefined,
        includes: textsAt(own[0], 'include_packages'),
        excludes: textsAt(own[0], 'exclude_packages'),
      },
    ];
  });
}

import { tempFolder } from '@skf/testing/folders';
import { loopback } from '@skf/testing/loopback';
import { officialSkill } from './ecosystem-check';

async function check(answer, source = {}, offline = false) {
  const directory = await loopback((_, response) => answer(response));
  const root = tempFolder({ '_bmad/skf/config.yaml': `skills_directory_url: ${directory.url}` });
  const found = await officialSkill(
    { name: 'shop', root, isPublic: true, repository: 'https://github.com/Acme/shop', ...source },
    root,
    offline,
  );
  directory.close();
  return { found, asked: directory.requests.map(({ url }) => url) };
}
const listing =
  (...skills) =>
  (response) =>
    response.end(JSON.stringify({ skills }));

it('counts only a skill from the package’s own repository', async () => {
  const strangers = [{ name: 'shop', source: 'someone/shop' }, { name: 'shop' }];
  expect(await check(listing(...strangers))).toEqual({
    found: undefined,
    asked: ['/api/search?q=shop&limit=10'],
  });
  const { found } = await check(listing(...strangers, { name: 'a; b', source: 'acme/shop' }));
  expect(found.install).toBe("npx skills add Acme/shop --skill 'a; b'");
});

it('asks nothing about a private package, or offline', async () => {
  expect((await check(listing(), { isPublic: false })).asked).toEqual([]);
  expect((await check(listing(), {}, true)).asked).toEqual([]);
});

it.concurrent.each([
  ['fails', (response) => response.writeHead(500).end()],
  ['sends nonsense', (response) => response.end('<html>')],
  ['hangs', () => undefined],
])('goes on when the directory %s', async (_, answer) => {
  expect(await check(answer)).toMatchObject({ found: undefined, asked: { length: 1 } });
});

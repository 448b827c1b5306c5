import { saveCompassEdit } from '@skf/core/compass/edit-compass';
import { matcherFlag } from '@skf/core/compass/matcher-flag';
import { readCompass } from '@skf/core/compass/read-compass';
import { writeFiles } from '@skf/testing/folders';
import { gitRepository } from '@skf/testing/git-repository';
import { chartCourse } from './chart-course';
import { nextStep } from './outcome';

async function chart({ root }, options = {}) {
  const said = [];
  const course = await chartCourse(root, { commits: 1000, preview: 30, format: 'json', ...options }, (text) =>
    said.push(text),
  );
  if (course.edit) await saveCompassEdit(root, course.file, course.edit);
  return { ...course, said: said.join('\n') };
}

/** Each proposal of one kind, as `away => toward`. */
async function rulesOf(repository, kind) {
  const { proposals } = await chart(repository);
  const spelt = (matchers = []) => matchers.map(matcherFlag).join(' ');
  return proposals
    .filter((proposal) => proposal.kind === kind)
    .map(({ direction: { rules } }) =>
      `${spelt(rules.away ?? rules.closes)} => ${spelt(rules.toward)}`.trim(),
    );
}

const using = (...imports) =>
  imports
    .map((entry) => entry.split('#'))
    .map(([module, name = module.replace(/\W/g, '')]) => `import { ${name} } from '${module}';\n${name}();\n`)
    .join('');
const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);
const files = (from, to, text, path = (n) => `src/f${n}.ts`) =>
  Object.fromEntries(range(from, to).map((n) => [path(n), text]));
const project = (root, tags = []) => ({
  [`${root}/project.json`]: { name: root.split('/').slice(1).join('-'), tags },
});
const aliases = (...roots) => ({
  'tsconfig.base.json': {
    compilerOptions: {
      paths: Object.fromEntries(roots.map((root) => [`@w/${root.split('/').at(-1)}`, [`${root}/index.ts`]])),
    },
  },
});

/** Ten files use `before`; three commits then rewrite two each. */
function migrating(before, after, path?, subject = 'Change') {
  const repository = gitRepository();
  repository.commit(files(0, 10, before, path));
  for (const start of [0, 2, 4]) repository.commit(files(start, start + 2, after, path), subject);
  return repository;
}

describe('migrations', () => {
  it('finds one package giving way to another, with counts and a preview', async () => {
    const repository = migrating(using('paint', 'path'), using('tint', 'path'));
    const slip = repository.commit({ 'src/slip.ts': using('paint') }, 'Add a banner');
    const { proposals, said, edit } = await chart(repository);
    expect(proposals).toMatchObject([
      {
        key: 'migration-paint',
        direction: { name: 'Move from paint to tint' },
        today: { away: { matches: 5, files: 5 }, toward: { matches: 6 } },
        verdicts: [
          { commit: slip.slice(0, 7), impact: 'DRIFT' },
          ...range(0, 3).map(() => ({ impact: 'ADVANCES' })),
        ],
      },
    ]);
    expect(said).toContain(
      'paint fell from 10 files to 5 and tint rose from 0 to 6; 6 traded one for the other',
    );
    expect(edit).toBeUndefined();
  });

  it.each([
    [
      'names in one module',
      using('ui#Input', 'ui#View'),
      using('ui#input', 'ui#View'),
      'ts',
      'ui#Input => ui#input',
    ],
    [
      'a family of subpaths',
      using('ui/old-card', 'ui/old-menu'),
      using('ui/card', 'ui/old-menu'),
      'ts',
      'ui/old-* => ui',
    ],
    [
      'require to import',
      "const p = require('paint');\r\n",
      '\ufeffimport * as t from "tint"\r\n',
      'js',
      'paint => tint',
    ],
    ['Python', 'import fetcher\n', 'from getter import (\n  get,\n)\n', 'py', 'fetcher => getter'],
    ['Rust', 'use oops::Error;\n', 'use whoops::{Error, bail};\n', 'rs', 'oops => whoops'],
  ])('finds %s', async (_, before, after, extension, expected) => {
    expect(
      await rulesOf(
        migrating(before, after, (n) => `src/f${n}.${extension}`),
        'migration',
      ),
    ).toEqual([expected]);
  });

  it.each([
    ['JavaScript to TypeScript', 'index.js', 'index.ts', 'path:**/*.{js,jsx} => path:**/*.{ts,tsx}'],
    [
      'one tool to another',
      'webpack.config.js',
      'vite.config.ts',
      'path:**/webpack.config.* => path:**/vite.config.*',
    ],
  ])('finds %s by file names', async (_, before, after, expected) => {
    const repository = gitRepository();
    repository.commit(files(0, 8, '1', (n) => `p${n}/${before}`));
    for (const n of [0, 1, 2]) repository.commit({ [`p${n}/${before}`]: null, [`p${n}/${after}`]: '2' });
    expect(await rulesOf(repository, 'migration')).toEqual([expected]);
  });

  it('finds a successor that rises in other files, and not what else falls with it', async () => {
    const repository = gitRepository();
    repository.commit({ ...files(0, 8, using('store', 'view')), ...files(8, 50, using('view')) });
    for (const n of [0, 1, 2])
      repository.commit({ [`src/f${n}.ts`]: null, [`hooks/h${n}.ts`]: using('fetcher') });
    expect(await rulesOf(repository, 'migration')).toEqual(['store => fetcher']);
  });

  it('finds a retirement only where the commits announce one', async () => {
    const retiring = (subject) => {
      const repository = migrating(using('ui#Module', 'ui#View'), using('ui#View'), undefined, subject);
      repository.commit(files(6, 7, using('ui#View')), subject);
      return rulesOf(repository, 'migration');
    };
    expect(await retiring('Migrate a page to standalone')).toEqual(['ui#Module =>']);
    expect(await retiring('Tidy')).toEqual([]);
  });

  it.each([
    ['is finished', (repository) => repository.commit(files(6, 10, using('tint')))],
    ['was taken back', (repository) => repository.commit(files(0, 6, using('paint')))],
    [
      'is left only in fixtures',
      (repository) => repository.commit({ ...files(6, 10, null), 'a/fixtures/a.ts': using('paint') }),
    ],
    [
      'is left only in quotes',
      (repository) => repository.commit(files(6, 10, `const sample = \`\n${using('paint')}\`;`)),
    ],
  ])('is silent on one that %s', async (_, next) => {
    const repository = migrating(using('paint'), using('tint'));
    next(repository);
    expect(await rulesOf(repository, 'migration')).toEqual([]);
  });

  it('is silent on a package that a few files now reach through a helper', async () => {
    const repository = gitRepository();
    repository.commit(files(0, 6, using('paint')));
    repository.commit({ ...files(0, 3, using('~/colours')), 'src/colours.ts': using('paint') });
    expect(await rulesOf(repository, 'migration')).toEqual([]);
  });

  it('is silent on a step back to a legacy module, and on a new spelling of a built-in', async () => {
    expect(
      await rulesOf(
        migrating(using('ui/card', 'fs#open'), using('ui/legacy-card', 'node:fs#open')),
        'migration',
      ),
    ).toEqual([]);
  });
});

it('keeps the commonest living library for a job, and leaves adapters alone', async () => {
  const repository = gitRepository();
  repository.commit({
    ...files(0, 5, using('moment', 'zod')),
    ...files(5, 7, using('dayjs')),
    'src/luxonless.ts': using('date-fns/format'),
    'resolvers/yup/index.ts': using('yup'),
  });
  expect(await rulesOf(repository, 'same-job')).toEqual(['date-fns moment => dayjs']);
});

it.each([
  ['has only just been adopted', {}, [{ ...files(20, 22, using('axios')), 'src/new.ts': using('ky') }], []],
  ['is spreading faster', { 'src/old.ts': using('ky') }, [files(20, 22, using('ky'))], []],
  ['is a remnant', { 'src/old.ts': using('ky') }, [files(20, 22, using('axios'))], ['ky => axios']],
  ['is new but retired', {}, [{ 'src/new.ts': using('request') }], ['request => axios']],
])('minds whether the rarer library for a job %s', async (_, start, commits, expected) => {
  const repository = gitRepository();
  repository.commit({ ...files(0, 9, using('axios')), ...start });
  for (const changed of commits) repository.commit(changed);
  expect(await rulesOf(repository, 'same-job')).toEqual(expected);
});

it('says when a step back from what was added would not fail the check', async () => {
  const repository = migrating(using('paint'), using('tint'));
  const advice = async (flags) => nextStep(repository.root, await chart(repository, flags), ['D001']);
  expect(await advice({ name: 'A', away: ['paint'], priority: 'high' })).toContain('"failOn": "regression"');
  expect(await advice({ name: 'B', closes: ['paint'], priority: 'high' })).not.toContain('failOn');
  writeFiles(repository.root, {
    'nx.json': { plugins: [{ plugin: 'skf/plugin', options: { failOn: 'regression' } }] },
  });
  expect(await advice({ name: 'C', away: ['paint'] })).not.toContain('failOn');
});

it('finds what packages, projects, the lockfile and Node have deprecated', async () => {
  const repository = gitRepository();
  repository.commit({
    ...project('libs/ui'),
    ...aliases('libs/ui'),
    '.gitignore': 'node_modules',
    'package.json': { dependencies: { gone: '1.0.0', aged: '1.0.0' } },
    'package-lock.json': {
      packages: {
        'node_modules/gone': { version: '1.0.0', deprecated: 'No longer maintained.' },
        'node_modules/aged': { version: '1.0.0', deprecated: 'Old versions are not supported.' },
      },
    },
    'node_modules/flow/package.json': { name: 'flow', types: 'index.d.ts' },
    'node_modules/flow/index.d.ts': `
      /** @deprecated Use map. */ export declare function pluck(): void;
      /** @deprecated */ export declare function pause(): void;
      /** @deprecated */ export declare function unused(): void;
      /** @deprecated */ export declare function of(a: 1): void;
      export declare function of(): void;`,
    'libs/ui/index.ts':
      '/**\n * @deprecated Use\n * Button.\n */\n@Tag({\n})\nexport class Old {}\nexport class Button {}\n',
    'a.ts': using('flow#pluck', 'flow#of', '@w/ui#Old', '@w/ui#Button', 'gone', 'aged'),
    'b.ts':
      "import * as flow from 'flow';\nimport url from 'node:url';\nflow.pause(flow.pluck, url.parse);\n",
  });
  expect(await rulesOf(repository, 'deprecated')).toEqual([
    'gone =>',
    'flow#pluck+pause =>',
    '@w/ui#Old =>',
    'url#parse =>',
  ]);
  expect((await chart(repository)).said).toContain('Old, in 1 file, is deprecated: "Use Button."');
});

describe('layering and portability', () => {
  const workspace = (more = {}) => {
    const repository = gitRepository();
    repository.commit({
      ...project('apps/shop', ['type:app']),
      ...project('apps/api', ['type:app']),
      ...project('libs/cart', ['type:feature']),
      ...project('libs/money', ['type:util']),
      ...aliases('libs/cart', 'libs/money'),
      'apps/shop/index.html': '<p>',
      'apps/shop/main.ts': using('@w/cart'),
      'apps/shop/vite.config.ts': using('node:path'),
      'apps/api/main.ts': using('fs', '@w/money'),
      'libs/cart/index.ts': using('../money'),
      'libs/money/index.ts': 'export const money = 1;',
      ...more,
    });
    return repository;
  };

  it('proposes the one-way streets between tags', async () => {
    expect(await rulesOf(workspace(), 'layering')).toEqual([
      'dependsOn:tag:type:app dependsOn:tag:type:feature =>',
      'dependsOn:tag:type:app =>',
    ]);
    const cyclic = workspace({ 'libs/money/back.ts': using('@w/cart') });
    expect((await rulesOf(cyclic, 'layering')).join()).not.toContain('type:feature');
  });

  it('leaves tests out of the scope where only they reach back', async () => {
    const { proposals, said } = await chart(workspace({ 'libs/money/a.spec.ts': using('@w/cart') }));
    expect(said).toContain('scope   tag:type:util, without tests and tooling');
    expect(proposals.find(({ key }) => key === 'layering-type-util')).toMatchObject({
      direction: { name: 'Keep type:util independent of type:app and type:feature' },
      today: { closes: { matches: 0 } },
    });
  });

  it('covers a browser app and the libraries that it pulls in, while they need no Node', async () => {
    const scopeOf = async (repository) => {
      const { direction, today } = (await chart(repository)).proposals.find(
        ({ kind }) => kind === 'portability',
      );
      expect(today.closes.matches).toBe(0);
      return direction.rules.scope.filter((entry) => !entry.startsWith('!'));
    };
    expect(await scopeOf(workspace())).toEqual(['apps/shop/**', 'libs/cart/**', 'libs/money/**']);
    expect(await scopeOf(workspace({ 'libs/money/a.ts': using('crypto') }))).not.toContain('libs/money/**');
  });

  it('writes what is accepted, and proposes none of it again', async () => {
    const repository = workspace();
    await chart(repository, { accept: ['layering-type-util'], priority: 'high' });
    await chart(repository, { accept: ['all'] });
    expect(readCompass(repository.root).directions.map(({ priority }) => priority)).toEqual([
      'high',
      'medium',
      'medium',
    ]);
    expect((await chart(repository)).proposals).toEqual([]);
  });
});

describe('a compass with only signals', () => {
  const compass = `---compass-data---
directions:
  - id: D001
    name: Replace paint with tint
    priority: high
    signals: { files: [src/], patterns: [paint, tint, COLOURS] }
---end-compass-data---
`;

  it('gets the signs that its wording gives, and no guess for the rest', async () => {
    const repository = migrating(using('paint'), `${using('tint')}COLOURS;`);
    writeFiles(repository.root, { 'forge-memory/compass.md': compass });
    const { proposals } = await chart(repository, { accept: ['rules-d001'] });
    expect(proposals).toMatchObject([{ id: 'D001', unsigned: [{ kind: 'text', value: 'COLOURS' }] }]);
    expect(readCompass(repository.root).directions).toMatchObject([
      { rules: { away: [{ kind: 'import', value: 'paint' }], toward: [{ kind: 'import', value: 'tint' }] } },
    ]);
  });

  it.each([
    [{ away: ['paint'] }, 'has no name'],
    [{ name: 'New' }, 'no rule to check'],
    [{ id: 'D9', away: ['paint'] }, 'has no direction D9'],
    [{ id: 'd001', away: ['paint'], priority: 'low' }, 'at forge-memory/compass.md:3'],
    [{ name: 'New', away: ['code:)('] }, 'Write it as code'],
    [{ name: 'New', away: ['paint'], scope: ['../x'] }, 'leaves the workspace'],
    [{ out: './forge-memory/compass.md' }, '--out names the compass'],
    [{ accept: ['nope'] }, 'No proposal has the key "nope"'],
  ])('refuses %j', async (options, message) => {
    const repository = gitRepository();
    repository.commit({ 'forge-memory/compass.md': compass, 'a.ts': '1' });
    await expect(chart(repository, options)).rejects.toThrow(message);
    expect(repository.git('status', '--short')).toBe('');
  });
});

it('adds a direction from flags once, and warns of a matcher that finds nothing', async () => {
  const repository = migrating(using('paint'), using('tint'));
  const flags = { name: 'Leave paint', away: ['piant'], scope: ['src/*.{ts', 'js}'] };
  expect((await chart(repository, flags)).said).toContain('away matches nothing today');
  await chart(repository, flags);
  expect((await chart(repository, { id: 'D001', away: ['paint'] })).said).toContain('3 ADVANCES');
  expect(readCompass(repository.root).directions).toMatchObject([
    { rules: { scope: ['src/*.{ts,js}'], away: [{ value: 'piant' }, { value: 'paint' }] } },
  ]);
});

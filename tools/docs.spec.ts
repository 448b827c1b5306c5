import { kebabCase } from '@skf/core/options-schema';
import { checkout } from '@skf/testing/programs';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';

const read = (path) => readFileSync(join(checkout, path), 'utf8');
const pages = globSync(['README.md', 'docs/*.md'], { cwd: checkout });
const commands = {
  ...JSON.parse(read('generators.json')).generators,
  ...JSON.parse(read('executors.json')).executors,
};
const flagsOfNx = ['dry-run', 'help', 'interactive', 'verbose'];

it.each(pages)('%s gives only commands and flags that exist', (page) => {
  const examples = read(page).matchAll(
    /(?:nx g skf:|(?<![\w/-])skf (?=quick-skill|check-bearing))([\w-]+)((?:"[^"\n]*"|[^`\n#|"])*)/g,
  );
  const unknown = [...examples].flatMap(([example, name, rest]) => {
    if (!commands[name]) return example;
    const { properties } = JSON.parse(read(commands[name].schema));
    const known = [...flagsOfNx, ...Object.keys(properties).map(kebabCase)];
    const flags = [...rest.replace(/"[^"]*"/g, '').matchAll(/ --(?:no-)?([\w-]+)/g)];
    return flags.every(([, flag]) => known.includes(flag)) ? [] : example;
  });
  expect(unknown).toEqual([]);
});

it.each(pages)('%s links only to what exists', (page) => {
  const links = read(page)
    .replace(/^(`{3,})[^]*?^\1/gm, '')
    .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g);
  const broken = [...links].filter(([, file, anchor]) => {
    const path = file ? join(dirname(page), file) : page;
    if (!existsSync(join(checkout, path))) return true;
    const anchors = [...read(path).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
    return anchor && !anchors.includes(anchor);
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

it('lists every page in the README', () => {
  expect(
    pages.filter((page) => page.startsWith('docs/') && !read('README.md').includes(`(${page})`)),
  ).toEqual([]);
});

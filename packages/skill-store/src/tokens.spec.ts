import { checkout } from '@skf/testing/programs';
import { countTokens as cl100k } from 'gpt-tokenizer/encoding/cl100k_base';
import { countTokens as o200k } from 'gpt-tokenizer/encoding/o200k_base';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { countTokens } from './tokens';

const installed = (file) => readFileSync(join(checkout, 'node_modules', file), 'utf8').slice(0, 20_000);

it.each([
  'yaml/README.md',
  'simple-git/readme.md',
  'semver/README.md',
  'valibot/dist/index.d.mts',
  '@types/node/fs.d.ts',
])('is a little above real tokenizers on %s', (file) => {
  const text = installed(file);
  expect(countTokens(text)).toBeGreaterThanOrEqual(Math.max(cl100k(text), o200k(text)));
  expect(countTokens(text)).toBeLessThanOrEqual(Math.max(1.4 * o200k(text), text.length / 4));
});

it('does not undercount other scripts', () => {
  const text =
    'このライブラリは日付を整形します。 这个库用于格式化日期。 Эта библиотека форматирует даты. 🔥🎉'.repeat(
      20,
    );
  expect(countTokens(text)).toBeGreaterThanOrEqual(cl100k(text));
});

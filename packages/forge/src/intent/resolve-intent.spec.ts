import { tempFolder } from '@skf/testing/folders';
import fc from 'fast-check';
import { forged } from '../../testing/forged';
import { adapterIndex } from '../adapter-index';

process.env.SKF_CACHE_DIR = process.env.CODEX_HOME = tempFolder();

const openings = [
  '',
  'a ',
  'no ',
  "don't touch ",
  'without breaking ',
  'only touch ',
  'if stuck, ',
  'verified by ',
  'keep ',
  'close-up of ',
  'soft light on ',
  'then ',
  'fix the ',
  'slow dolly in on a ',
  'not ',
  '8 seconds of ',
  'in the style of ',
];
const clause = fc.tuple(
  fc.constantFrom(...openings),
  fc.boolean(),
  fc.constantFrom(', ', '. ', ' and ', ' but ', '; ', '\n', ' - '),
);

it.each(adapterIndex.map(({ name }) => name))(
  '%s loses no word of substance, and cites only words that were said',
  async (adapter) => {
    const holds = async (clauses) => {
      const nouns = clauses.map(([, quoted], index) => (quoted ? `"wug${index}, no zib"` : `wug${index}`));
      const intent = clauses.map(([opening, , end], index) => opening + nouns[index] + end).join('');
      const { payload, slots } = await forged(intent, { adapter });
      for (const noun of nouns) expect(payload.toLowerCase()).toContain(noun);
      for (const word of slots.flatMap(({ words }) => words.join(' ').match(/\w+/g) ?? []))
        expect(intent).toContain(word);
    };
    await fc.assert(fc.asyncProperty(fc.array(clause, { minLength: 1, maxLength: 6 }), holds), {
      seed: 7,
      numRuns: 100,
    });
  },
);

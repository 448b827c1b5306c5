import { buildPaths } from './build-paths';
import { settlePath } from './settle-path';

const path = (letter) => buildPaths.find((each) => each.letter === letter);
const detected = {
  path: path('I'),
  confidence: 'High',
  signals: { platform: ['power pages'], developer: [] },
};

it.each([
  ['G', undefined, true, { path: path('I'), confirmed: true, unasked: [] }],
  ['G', undefined, false, { path: path('G'), confirmed: false, unasked: [] }],
  ['G', 'G', true, { path: path('G'), confirmed: false, unasked: [] }],
  ['G', 'G', false, { path: path('I'), confirmed: true, unasked: [] }],
  ['G', 'D', true, { path: path('D'), confirmed: true, unasked: [expect.stringContaining('Just checking')] }],
])(
  'asks once with %s stored and %s stated, and follows the answer %s',
  async (stored, stated, answer, expected) => {
    const confirm = jest.fn(async () => answer);
    expect(await settlePath({ stored: path(stored), stated: path(stated), detected }, confirm)).toMatchObject(
      expected,
    );
    expect(confirm).toHaveBeenCalledTimes(1);
  },
);

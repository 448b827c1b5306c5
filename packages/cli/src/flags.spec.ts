import { helpText, parseFlags } from './flags';

const schema = {
  description: 'Does it.',
  properties: {
    target: { type: 'string', description: 'What.', $default: { $source: 'argv', index: 0 } },
    failOn: { type: 'string', description: 'When.', enum: ['drift', 'never'], default: 'drift' },
    scope: { type: 'array', description: 'Where.' },
    history: { type: 'integer', description: 'How far.' },
    export: { type: 'boolean', description: 'Whether.' },
    out: { type: 'string', description: 'Only under Nx.', 'x-nx-only': true },
  },
};
const parse = (line) => parseFlags('do', schema, line.split(' '));

it('reads flags by the schema', () => {
  expect(parse('zod --scope a --scope=b --history 3 --no-export')).toEqual({
    target: 'zod',
    failOn: 'drift',
    scope: ['a', 'b'],
    history: 3,
    export: false,
  });
});

it.each([
  ['--fail-on sometimes', '--fail-on takes drift, never'],
  ['--history x', 'takes a whole number'],
  ['a b', 'Unexpected argument "b"'],
  ['--out x', "Unknown option '--out'"],
])('refuses %s', (line, message) => {
  expect(() => parse(line)).toThrow(message);
});

it('lists the flags in its help', () => {
  expect(helpText('do', schema)).toContain('--fail-on <drift|never>');
  expect(helpText('do', schema)).not.toContain('--out');
});

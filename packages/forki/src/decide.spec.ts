import fc from 'fast-check';
import { decide } from './decide';
import { readTopic } from './topic';

const table = ['Ana', 'each team', 'we', 'the vendor', 'CI', 'nobody', 'Ana', 'Ben'];
const toRoles = ['confirm', 'confirm'];
const toChoice = [...toRoles, ...table, 'skip', 'confirm'];
const again = [...table.map(() => 'keep'), 'skip', 'confirm'];
const past = [
  {
    title: 'winston over pino',
    date: '2026-01-01',
    body: '### Reduction\nWho reads pino or winston logs?',
    tags: [],
  },
];

/** Answers in order. `waiting` is the question at which the replies ran out. */
async function run(replies, { topic = 'Logging: pino vs winston', ...setting } = {}) {
  const asked = [];
  const person = async (question) => replies[asked.push(question) - 1] ?? Promise.reject('waiting');
  const outcome = await decide(person, {
    topic: readTopic(topic),
    past: [],
    canRecord: true,
    checkRules: async () => {},
    ...setting,
  }).catch((error) => (error === 'waiting' ? {} : Promise.reject(error)));
  return { ...outcome, asked, waiting: asked[replies.length] };
}

it.each([
  ['pino vs. winston', undefined, ['pino', 'winston']],
  ['Should we use Postgres or SQLite?', undefined, ['Postgres', 'SQLite']],
  ['Which queue? SQS, Kafka, or NATS', 'Which queue', ['SQS', 'Kafka', 'NATS']],
  ['node:test VS jest', undefined, ['node:test', 'jest']],
  ['Build it, slowly vs buy it', undefined, ['Build it, slowly', 'buy it']],
  ['how to deploy', 'how to deploy', []],
])('reads the topic %j', (text, subject, options) => {
  expect(readTopic(text)).toEqual({ text, subject, options });
});

it('walks the steps in order, and keeps what was said', async () => {
  const { asked, verdict, keeping } = await run([
    ...toRoles,
    ...table,
    'one; two',
    'confirm',
    'Option B',
    'Ben is on call',
    'x1',
    'x2',
    'x3',
    'edit-tags',
    'Log Format, ops',
    'n',
  ]);
  expect([...new Set(asked.map(({ step }) => step))]).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  expect(verdict).toMatchObject({
    binary: { A: 'pino', B: 'winston' },
    roles: { Decision: { A: 'Ana', B: 'each team' }, Recovery: { A: 'Ana', B: 'Ben' } },
    examples: ['one', 'two'],
    tradeOff: { A: { gains: 'control', loses: 'autonomy' }, B: { gains: 'autonomy', loses: 'control' } },
    choice: { side: 'B', reason: 'Ben is on call' },
    comprehension: ['x1', 'x2', 'x3'],
  });
  expect(keeping).toEqual({ status: 'record', tags: ['log-format', 'ops'] });
});

it('reuses a trusted decision, and builds on a reopened one', async () => {
  expect(await run(['trust'], { past })).toMatchObject({ kind: 'reused', decision: past[0] });
  expect((await run(['trust 2'], { past })).waiting.key).toBe('past');
  expect((await run(['reopen', 'confirm'], { past })).waiting.context).toBe(
    'Who reads pino or winston logs?',
  );
  expect((await run(['reopen', ...toRoles, ...table], { past })).waiting.context).toContain(
    'winston over pino (2026-01-01)',
  );
});

it('shows a correction back, and asks what "it depends" on', async () => {
  expect((await run(['Yes, but change pino to bunyan'])).waiting.context).toBe('A: bunyan\nB: winston');
  expect((await run(['it depends', 'the budget'])).waiting.context).toContain('It depends on: the budget');
  expect((await run([...toChoice, 'depends', 'the budget'])).waiting).toMatchObject({
    step: 1,
    context: expect.stringContaining('budget'),
  });
});

it('offers another reduction, then goes back to the options', async () => {
  const { asked } = await run(['confirm', 'reject', 'reject']);
  expect(asked.map(({ step }) => step)).toEqual([1, 2, 2, 1]);
  expect(asked[1].context).not.toBe(asked[2].context);
});

it('asks again for just the cell that is empty', async () => {
  const { waiting } = await run([...toRoles, 'Ana', '?', "I don't know", 'keep']);
  expect(waiting).toMatchObject({
    key: 'decision.b',
    context: expect.stringMatching(/^Step 3 attempt 1\/3\n[^]*Decision +│ Ana +│ \?/),
  });
});

it('strikes an axis that does not matter, and takes a trade-off in full', async () => {
  const start = [...toRoles, ...table, 'skip'];
  expect((await run([...start, "don't care about control"])).waiting.context).toMatch(
    /^A: gains flexibility/,
  );
  expect((await run([...start, 'B gains reach, loses money; A gains time'])).waiting.context).toContain(
    'A: gains time, loses reach\nB: gains reach, loses money',
  );
});

it('aborts at the third back-jump, from whichever step', async () => {
  const { asked, ...outcome } = await run([
    ...toRoles,
    ...table,
    'skip',
    'same',
    ...again,
    'stuck',
    ...again,
    'A',
    'cost',
    "don't know",
  ]);
  expect(
    asked.filter(({ key }) => key === 'decision.a').map(({ context }) => context.split('\n')[0]),
  ).toEqual([1, 2, 3].map((n) => `Step 3 attempt ${n}/3`));
  expect(outcome).toMatchObject({
    kind: 'aborted',
    step: 7,
    reason: expect.stringContaining('could not converge after 2 back-jumps'),
  });
});

it('stops and restarts at any question', async () => {
  for (let count = 0; count <= toChoice.length; count++) {
    const before = toChoice.slice(0, count);
    expect(await run([...before, 'Stop'])).toMatchObject({ kind: 'aborted', reason: 'user stop' });
    expect((await run([...before, 'restart'])).waiting.step).toBe(1);
  }
  expect(await run([...toChoice, 'A', 'cost', 'skip', 'y', 'stop'])).toMatchObject({
    kind: 'decided',
    keeping: { status: 'skipped (user stop)' },
  });
});

it('adds only matchers that the person confirmed or typed', async () => {
  const start = [...toChoice, 'A', 'cost', 'skip', 'y', 'y'];
  expect(
    (await run([...start, 'confirm', 'ok', 'the old one', 'winston, text:LOG', 'high'])).keeping.direction,
  ).toEqual({
    name: 'Logging: pino over winston',
    description: 'cost',
    priority: 'high',
    rules: {
      toward: [{ kind: 'import', value: 'pino' }],
      away: [
        { kind: 'import', value: 'winston' },
        { kind: 'text', value: 'LOG' },
      ],
    },
  });
  expect((await run([...start, 'none', 'none'])).waiting.problem).toContain('at least one');
  expect((await run([...start, 'confirm', 'pino'])).waiting.problem).toContain('both options');
});

describe('never', () => {
  it('takes more than two options', async () => {
    const { asked, waiting } = await run(['confirm', 'Kafka'], { topic: 'SQS, Kafka or NATS' });
    expect(asked.map(({ key }) => key)).toEqual(['one', 'one', 'binary']);
    expect(waiting.context).toBe('A: Kafka\nB: everything else (SQS, NATS)');
    expect((await run(['a1 vs b1 vs c1'])).waiting.key).toBe('one');
  });

  it.each([
    [[], 1],
    [toRoles, 3],
    [toChoice, 6],
  ])('skips a verdict gate (%#)', async (before, step) => {
    expect((await run([...before, 'skip'])).waiting.step).toBe(step);
  });

  it('makes a gate of the examples or the check', async () => {
    const { verdict } = await run([...toChoice, 'A', 'cost', 'skip', 'n']);
    expect(verdict).toMatchObject({ examples: undefined, comprehension: undefined });
  });

  it('chooses, or leans to one side', async () => {
    const { waiting } = await run([...toChoice, 'You choose']);
    expect(waiting).toMatchObject({
      key: 'choice',
      problem: expect.stringContaining('forki cannot decide for you.'),
    });
    const afterOtherChoice = await run([...toChoice, 'B', 'cost', "don't know", ...again]);
    expect(afterOtherChoice.waiting).toEqual({ ...waiting, problem: undefined });
  });

  it.each(['yes', 'OK', '응', 'yes, sure!'])('takes %j as a confirmation', async (assent) => {
    const replies = ['reopen', ...toChoice, 'A', 'cost', 'skip', 'y', 'y', 'confirm', 'confirm', 'high'];
    for (let count = 0; count < replies.length; count++) {
      const { asked, waiting } = await run([...replies.slice(0, count), assent], { past });
      expect(waiting.key).toBe(asked[count].key);
    }
  });

  it('goes on after silence', async () => {
    expect((await run([' '])).waiting.key).toBe('binary');
    expect(await run([...toChoice, '', ''])).toMatchObject({
      kind: 'aborted',
      step: 6,
      reason: expect.stringContaining('paused'),
    });
  });

  it.each(['both', 'later', 'A or B', 'a bit unsure', 'not A', 'A?'])(
    'takes %j as the choice',
    async (reply) => {
      expect((await run([...toChoice, reply], { topic: 'now vs later' })).waiting.key).toBe('choice');
    },
  );

  it.each(['same', 'speed vs Speed', 'A gains x, loses z; B gains y, loses z'])(
    'accepts %j as a trade-off',
    async (reply) => {
      expect((await run([...toRoles, ...table, 'skip', reply])).waiting.context).toContain('attempt 2/3');
    },
  );
});

it('reaches no verdict that the person did not state', async () => {
  const sensible = {
    binary: ['confirm'],
    reduction: ['confirm'],
    tradeoff: ['speed vs safety'],
    choice: ['A', 'b', 'winston'],
    record: ['n'],
  };
  const anything = fc.oneof(
    fc.string(),
    fc.constantFrom(
      'A',
      'B',
      'yes',
      'both',
      'depends',
      'you choose',
      'stuck',
      'skip',
      'restart',
      'same',
      "don't know",
      'winston vs pino',
    ),
  );
  const move = fc.oneof({ weight: 5, arbitrary: fc.nat() }, { weight: 1, arbitrary: anything });
  const sidesReached = new Set();
  await fc.assert(
    fc.asyncProperty(fc.array(move, { minLength: 60, maxLength: 60 }), async (moves) => {
      const said = [];
      const person = async ({ key }) => {
        const next = moves[said.length] ?? 'stop';
        const fitting = sensible[key] ?? ['Ana', 'Ben'];
        said.push({ key, reply: typeof next === 'string' ? next : fitting[next % fitting.length] });
        return said.at(-1).reply;
      };
      const { verdict } = await decide(person, {
        topic: readTopic('pino vs winston'),
        past: [],
        canRecord: true,
      });
      if (!verdict) return;
      const last = (key) => said.findLastIndex((answer) => answer.key === key);
      const words = (key) => said[last(key)].reply.replace(/\s+/g, ' ').trim();
      const { side, reason } = verdict.choice;
      expect([side.toLowerCase(), verdict.binary[side]]).toContain(
        words('choice').toLowerCase().replace(/\W/g, ''),
      );
      expect([reason, verdict.roles.Recovery.B]).toEqual([words('reason'), words('recovery.b')]);
      expect(last('choice')).toBeGreaterThan(Math.max(last('binary'), last('recovery.b'), last('tradeoff')));
      sidesReached.add(side);
    }),
    { seed: 6, numRuns: 500 },
  );
  expect([...sidesReached].sort()).toEqual(['A', 'B']);
});

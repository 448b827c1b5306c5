import { tempFolder } from '@skf/testing/folders';
import { forged } from '../../../testing/forged';
import guide from './fallback.md';

const goal = (intent, options = {}, text = guide) =>
  forged(intent, {
    adapter: 'codex-goals',
    reference: tempFolder({ 'using_goals_in_codex.md': text }),
    ...options,
  });

it('relays every element that the person gave, and cites both their words and the guide', async () => {
  const draft = await goal(
    'ok so get p95 under 120 ms without breaking the public API, verified by the load test. Only touch apps/api. Commit after each step. If blocked, open a draft PR.',
  );
  expect(draft.payload).toBe(
    '/goal Get p95 under 120 ms, verified by the load test, while preserving the public API. Use only apps/api. Between iterations, commit after each step. If blocked, open a draft PR.',
  );
  expect(draft.slots.map(({ kind }) => kind)).toEqual(Array(6).fill('relay'));
  expect(draft.slot.constraints).toMatchObject({
    words: ['without breaking the public API'],
    cite: { heading: 'How to write a Goal', line: 7 },
  });
  expect(draft.codes).toEqual([]);
});

it.each([
  ['fix the flaky login test', '20 consecutive passing runs of the flaky login test'],
  ['migrate the api package from jest to vitest', 'no use of jest left in the api package'],
  ['raise coverage to ninety percent', 'showing ninety percent'],
  ['rename Customer to Account except in the schema', 'no trace of Customer outside the stated exceptions'],
  ['get p95 to 250 ms using the k6 script', 'with the k6 script'],
  ["fix the export crash, don't write new tests", 'a recorded run'],
])('proposes evidence that fits "%s"', async (intent, evidence) => {
  const { slot, codes } = await goal(intent);
  expect(slot.verification).toMatchObject({ kind: 'constitution', value: expect.stringContaining(evidence) });
  expect(codes).not.toContain('unverifiable-outcome');
});

it.each([
  'let users log in without a password',
  'fix the test that fails on CI but never locally',
  'fix the banner that says "stop after 3 tries, no refunds"',
  'keep the bundle under 200kb',
  'I want admins to be able to impersonate a user',
  'make webhooks retry with backoff, max 5 attempts, then dead-letter',
  'ban the ! operator',
  'stop the worker from leaking memory',
])('leaves "%s" whole', async (intent) => {
  expect((await goal(intent)).slot.outcome.words).toEqual([intent]);
});

it('warns of an outcome that cannot be verified, until a check is set', async () => {
  expect((await goal('make the codebase better')).codes).toEqual(['unverifiable-outcome']);
  expect((await goal('v2 should be fast')).codes).toEqual(['unverifiable-outcome']);
  const set = { 'Verification surface': 'a review by the team' };
  expect(await goal('make the codebase better', { set })).toMatchObject({
    codes: [],
    payload: expect.stringContaining('verified by a review by the team,'),
  });
});

it('does not make a complaint the whole goal', async () => {
  const { slot } = await goal("search returns deleted products. they shouldn't show up");
  expect(slot.outcome.value).toBe("Search returns deleted products. They shouldn't show up");
});

it('flags what it adds to a stop condition', async () => {
  const { slot } = await goal('fix the login bug, give up after 2 hours');
  expect(slot.stop).toMatchObject({
    kind: 'constitution',
    value: expect.stringMatching(/^stop and report .*\. Give up after 2 hours$/),
  });
});

it('flags limits that conflict', async () => {
  const draft = await goal('get the build under 5 minutes, actually make that three minutes');
  expect(draft.codes).toEqual(['conflicting-values']);
  expect(draft.slot.outcome.kind).toBe('constitution');
  expect(draft.slot.verification.value).toContain('showing three minutes');
});

it('counts its limit in code points', async () => {
  await expect(
    goal(`fix ${'😀'.repeat(3000)}`, { set: { verification: 'a', boundaries: 'b' } }),
  ).resolves.toBeDefined();
  await expect(goal(`fix ${'😀 '.repeat(2000)}`)).rejects.toThrow('Codex accepts 4000');
});

it('follows an edited guide', async () => {
  const edited = guide
    .replace('Verification surface:', 'Receipts:')
    .replace(/\* Iteration policy.*/, '* Budget: the most turns to spend.');
  const draft = await goal('fix the login bug', { set: { budget: 'ten turns' } }, edited);
  expect(draft.slot.verification.label).toBe('Receipts');
  expect(draft.payload).toMatch(/Budget: ten turns\.$/);
  expect(draft.payload).not.toContain('Between iterations');
  await expect(goal('fix the login bug', {}, guide.replace('4,000', '100'))).rejects.toThrow(
    'Codex accepts 100',
  );
});

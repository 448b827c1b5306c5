import { tempFolder } from '@skf/testing/folders';
import { join } from 'node:path';
import { forged } from '../testing/forged';
import goalsGuide from './adapters/codex-goals/fallback.md';

process.env.SKF_CACHE_DIR = process.env.CODEX_HOME = tempFolder();

it.each([
  ['draft a /goal to fix the video upload', 'codex-goals'],
  ['/goal make the Claude client retry', 'codex-goals'],
  ['get the tests green, as a goal for codex', 'codex-goals'],
  ['hand this off to opus 5: fix the codex goal parser', 'claude-session'],
  ['review the auth PR, use sonnet 5', 'claude-session'],
  ['higgsfield: a fox', 'higgsfield'],
  ['8 second vertical clip, slow dolly in', 'higgsfield'],
  ['a video of our logo spinning', 'higgsfield'],
  ['make our logo.png explode, 4 seconds', 'higgsfield'],
  ['diagram of our API', 'gpt-image'],
  ['a thumbnail for my video', 'gpt-image'],
  ['photo of a goal keeper', 'gpt-image'],
])('reads "%s" as a job for %s', async (intent, adapter) => {
  expect((await forged(intent)).adapter).toBe(adapter);
});

it('takes the adapter from the model, the name of a guide, or the text of one', async () => {
  expect((await forged('a fox', { model: 'veo3_1' })).adapter).toBe('higgsfield');
  expect((await forged('fix it', { reference: 'the Codex Goals doc' })).adapter).toBe('codex-goals');
  const reference = join(tempFolder({ 'copy.md': goalsGuide }), 'copy.md');
  expect((await forged('fix it', { reference })).adapter).toBe('codex-goals');
});

it.each([
  ['new session w/ fable 5 to design the API', 'relay', 'design the API'],
  ['I need fable 5 to design the API', 'relay', 'design the API'],
  [
    'design the API, I think fable 5 is best at this',
    'constitution',
    'design the API, I think fable 5 is best at this',
  ],
])('never passes over the model in "%s"', async (intent, kind, request) => {
  const { slot } = await forged(intent);
  expect(slot).toMatchObject({ model: { kind, value: 'Claude Fable 5' }, request: { value: request } });
});

it('lists only the adapters that fit when it cannot choose', async () => {
  const { message } = await forged('fix the image upload bug').catch((error) => error);
  expect(message.match(/--adapter \S+/g)).toEqual(['--adapter codex-goals', '--adapter claude-session']);
  await expect(forged('our docker image is too big')).rejects.toThrow('codex-goals');
  await expect(forged('a red fox')).rejects.toThrow(/gpt-image[^]*higgsfield/);
});

it.each([
  ['  ', {}, 'The intent is empty'],
  ['higgsfield:', {}, 'The intent is empty'],
  ['x'.repeat(50_001), {}, 'longer than the limit'],
  ['an image of a sunset', { adapter: 'higgsfield' }, 'video prompts only'],
  ['a clip of a fox', { project: 'app' }, 'no use for --project'],
  ['goal: fix it', { project: 'nope' }, 'no project "nope"'],
  ['goal: fix it', { reference: 'ftp://x/y' }, 'no valid http'],
  ['goal: fix it', { set: { colour: 'red' } }, 'no slot "colour"'],
  ['goal: fix it', { set: { outcome: '' } }, 'cannot be empty'],
])('refuses bad input (%#)', async (intent, options, message) => {
  await expect(forged(intent, options)).rejects.toThrow(message);
});

import { tempFolder } from '@skf/testing/folders';
import { forged } from '../../../testing/forged';
import guide from './fallback.md';

const [advice, catalog] = guide.split(/(?=## Limits)/);
const clip = (intent, options = {}, pages = {}) =>
  forged(intent, {
    adapter: 'higgsfield',
    reference: tempFolder({ 'prompt-engineering.md': advice, 'model-catalog.md': catalog, ...pages }),
    ...options,
  });

it('fills duration, ratio and camera from the words, and flags the rest', async () => {
  const { slot, payload, parameters, codes } = await clip(
    '8 second vertical clip, slow dolly in on a red fox curled in the snow',
  );
  expect(slot).toMatchObject({
    duration: { kind: 'relay', value: '8', words: ['8 second'] },
    ratio: { kind: 'relay', value: '9:16', words: ['vertical'] },
    camera: { kind: 'relay', value: 'slow dolly in', words: ['slow dolly in'] },
    lighting: { kind: 'constitution', value: expect.stringContaining('winter sun') },
    action: { kind: 'constitution' },
  });
  expect(payload).toMatch(/^8s, 9:16\. A red fox curled in the snow\. .* Camera: slow dolly in\./);
  expect(parameters).toEqual({ model: 'seedance_2_0', duration: 8, aspect_ratio: '9:16' });
  expect(codes).toEqual([]);
});

it.each([
  ['a fox, twelve seconds, portrait', 12, '9:16'],
  ['a town square at 9:15, 80s style', 5, '16:9'],
  ['a vertical garden, not vertical, square, 6s', 6, '1:1'],
  ['after 3 seconds she says "10 seconds, vertical", for tiktok, 7 sec', 7, '9:16'],
])('reads the length and shape of "%s"', async (intent, duration, aspect_ratio) => {
  expect((await clip(intent)).parameters).toMatchObject({ duration, aspect_ratio });
});

it('takes the later of two values, and says so', async () => {
  const { slot, codes } = await clip('a 5 second clip, no wait 8 seconds, of a train');
  expect(slot.duration).toMatchObject({ kind: 'constitution', value: '8' });
  expect(codes).toEqual(['conflicting-values']);
});

it('holds each model to its own limits', async () => {
  const veo = await clip('a fox, square, 5 seconds, use veo 3.1');
  expect(veo.parameters).toMatchObject({ model: 'veo3_1', duration: 6, aspect_ratio: '16:9' });
  expect(veo.codes).toEqual(['out-of-limits', 'out-of-limits']);
  expect((await clip('a fox, 3 seconds')).parameters).toMatchObject({ model: 'kling3_0', duration: 3 });
  expect((await clip('a fox, 7s', { set: { model: 'kling2_6' } })).parameters.duration).toBe(5);
  expect((await clip('a fox', { model: 'sora 2' })).codes).toContain('unchecked-limit');
  await expect(clip('a fox', { model: 'nano_banana_2' })).rejects.toThrow('video only');
});

it('proposes nothing that was ruled out, and words exclusions positively', async () => {
  const { slot, payload } = await clip('a cat on a sofa, no zoom, not realistic, no text');
  expect(slot.camera.value).toBe('locked-off shot of the cat');
  expect(slot.style.value).toContain('animation');
  expect(payload).toContain('No zoom; not realistic; a frame free of lettering.');
});

it('describes only motion for a start image, and keeps shots in order', async () => {
  const animated = await clip('animate ./hero.png, the dancer spins');
  expect(animated.payload).toBe('5s. The dancer spins. Camera: slow push in on the dancer.');
  expect(animated.parameters.start_image).toBe('./hero.png');
  expect((await clip('wide shot of a road, then close-up of a wheel')).payload).toContain(
    'Wide shot of a road, then close-up of a wheel. Lighting',
  );
});

it.each([
  ['a kid lets go of a balloon', 'Camera: slow push in. Style'],
  ['a kid lets go of a balloon and we follow it up', 'we follow it up. Style'],
  ['a dog in a forest green coat', 'soft side light that separates the dog'],
  ['a dog in a pine forest', 'Leaves sway in a light breeze'],
  ['make logo.png explode', 'Make logo.png explode.'],
  ['a chef at work, kling 2.6 square', '5s, 1:1.'],
  ['abstract waves, looping', 'ends on the frame it began with'],
])('proposes only what follows from "%s"', async (intent, expected) => {
  expect((await clip(intent)).payload).toContain(expected);
});

it('follows an edited guide, and owns up to limits that it does not give', async () => {
  const pages = {
    'prompt-engineering.md': `${advice.replace('**Camera**', '**Rig**').replace('200', '10')}\n- Instead of "no rain" → "dry air"\n`,
    'model-catalog.md': catalog.replace('4–15s', '4–30s').replace(/- \*\*Veo.*\n/, ''),
  };
  const draft = await clip('a fox, handheld, no rain, 25 seconds', {}, pages);
  expect(draft.payload).toMatch(/^25s.* Rig: handheld\..* Dry air\.$/);
  expect(draft.codes).toEqual(['long-prompt']);
  expect((await clip('a fox', { model: 'veo3_1' }, pages)).codes).toContain('stale-guide');
});

import { tempFolder } from '@skf/testing/folders';
import fc from 'fast-check';
import { forged } from '../../../testing/forged';
import guide from './fallback.md';

function image(intent, options = {}, text = guide) {
  process.env.CODEX_HOME = tempFolder({ 'skills/.system/imagegen/SKILL.md': text });
  return forged(intent, { adapter: 'gpt-image', ...options });
}

it('reads the local skill, and keeps parameters out of the prompt', async () => {
  const draft = await image(
    'I need a poster for our jazz night that says "Blue Monday, no cover", art deco, no photos, logos or people, 1024x1536, three variations, high quality, as webp',
  );
  expect(draft.provenance[0].source).toMatch(/^file:.*imagegen.SKILL\.md$/);
  expect(draft.payload.split('\n')).toEqual(
    expect.arrayContaining([
      'Use case: ads-marketing',
      'Primary request: a poster for our jazz night that says "Blue Monday, no cover"',
      'Style/medium: art deco',
      'Text (verbatim): "Blue Monday, no cover"',
      'Avoid: photos, logos or people',
    ]),
  );
  expect(draft.payload).not.toMatch(/1024|quality|webp|variations/);
  expect(draft.parameters).toEqual({
    model: 'gpt-image-2',
    size: '1024x1536',
    quality: 'high',
    n: 3,
    output_format: 'webp',
  });
  expect(draft.codes).toEqual([]);
});

it.each([
  ['logo for a bakery', 'logo-brand'],
  ['settings screen for a meditation app', 'ui-mockup'],
  ['remove the power lines from street.jpg', 'precise-object-edit'],
  ['make my photo look like winter', 'lighting-weather'],
  ['an otter wearing headphones', 'photorealistic-natural'],
  ['wedding invitation that says "Mia and Tom"', 'stylized-concept'],
  ['Roman market in 100 AD', 'historical-scene'],
  ['a portrait of a woman, not photorealistic', 'stylized-concept'],
])('classifies "%s"', async (intent, slug) => {
  expect((await image(intent)).slot['use-case'].value).toBe(slug);
});

it('proposes no new look for an edit', async () => {
  const { slot } = await image('remove the power lines from street.jpg, keep the sky as it is');
  expect(Object.keys(slot)).not.toEqual(
    expect.arrayContaining([expect.stringMatching(/style|lighting|camera/)]),
  );
  expect(slot.constraints.value).toBe('change only what is requested; keep the sky as it is');
});

it('routes transparency to the older model, and to its sizes and formats', async () => {
  const draft = await image('sprite of a knight, 64x64, transparent, jpeg');
  expect(draft.parameters).toEqual({
    model: 'gpt-image-1.5',
    size: '1024x1024',
    output_format: 'png',
    background: 'transparent',
  });
  expect(draft.codes).toEqual(['transparency-model', 'out-of-limits', 'out-of-limits']);
  expect(draft.slot.model.kind).toBe('constitution');
  expect((await image('a vase of transparent glass')).parameters.model).toBe('gpt-image-2');
});

it('always gives an allowed size, and flags any that it changed', async () => {
  const edge = fc.oneof(
    fc.integer({ min: 10, max: 9000 }),
    fc.integer({ min: 40, max: 240 }).map((steps) => steps * 16),
  );
  const isAllowed = (width, height) =>
    width % 16 === 0 &&
    height % 16 === 0 &&
    Math.max(width, height) <= Math.min(3840, 3 * Math.min(width, height)) &&
    width * height >= 655_360 &&
    width * height <= 8_294_400;
  const holds = async (width, height) => {
    const { size } = (await image(`a cat, ${width}x${height}`)).slot;
    expect(isAllowed(...size.value.split('x').map(Number))).toBe(true);
    expect(size.kind === 'relay').toBe(isAllowed(width, height));
  };
  await fc.assert(fc.asyncProperty(edge, edge, holds), { seed: 7, numRuns: 40 });
});

it('follows an edited guide', async () => {
  const edited = guide
    .replace('Lighting/mood:', 'Glow:')
    .replace('Avoid:', 'Era: <period>\nAvoid:')
    .replace('product-mockup', 'pack-shot')
    .replace('Edit:', '- tattoo-flash — tattoo sheets.\n\nEdit:')
    .replace('3840px', '2048px');
  const draft = await image('product shot of a kettle, soft light, 3072x1536', {}, edited);
  expect(draft.payload).toMatch(/^Use case: pack-shot\n[^]*\nGlow: soft light\n[^]*\nEra: /);
  expect(draft.parameters.size).toBe('2048x1024');
  expect((await image('a swallow tattoo', {}, edited)).slot['use-case'].value).toBe('tattoo-flash');
  await expect(image('a kettle', { set: { 'use-case': 'product-mockup' } }, edited)).rejects.toThrow(
    'no use case of the guide',
  );
  expect((await image('a kettle', {}, guide.replace('Shared prompt schema', 'Tips'))).codes).toEqual([
    'stale-guide',
  ]);
});

import { tempFolder } from '@skf/testing/folders';
import fc from 'fast-check';
import { join } from 'node:path';
import { forged } from '../../../testing/forged';
import general from './fallback/general.md';

process.env.SKF_CACHE_DIR = tempFolder();

const page = (name, more = '') =>
  `---\ntitle: Prompting Claude ${name}\n---\n\n## Pace\n\n\`\`\`text wrap\nSteer for ${name}.\n\`\`\`\n\n## Code review\n\n\`\`\`text\nList all findings.\n\`\`\`\n\n## Forms\n\n\`\`\`text\nWork on [X].\n\`\`\`\n${more}`;
const pages = {
  'claude-prompting-best-practices.md': `${general}\nOne model knows a reasoning_extraction refusal.\n`,
  'prompting-claude-opus-5.md': page('Opus 5'),
  'prompting-claude-sonnet-5.md': page('Sonnet 5'),
  'prompting-claude-fable-5.md': page('Fable 5', '\nEchoed thought is refused as `reasoning_extraction`.\n'),
};
const reference = tempFolder(pages);
const handoff = (intent, options = {}) =>
  forged(intent, { adapter: 'claude-session', reference, ...options });

it('puts documents first, then the identity, the steers and the request', async () => {
  const root = tempFolder({ 'notes.md': 'Half done.' });
  const { payload, codes, slot } = await handoff('hand off to opus 5: finish the retry logic', {
    root,
    context: ['notes.md'],
  });
  expect(payload).toMatch(
    /^<documents>\n<document index="1">\n<source>notes.md<\/source>\n<document_content>\nHalf done.\n[^]*<\/documents>\n\nYou are running as Claude Opus 5\.\n[^]*Steer for Opus 5\.\n\nThe request:\n\nfinish the retry logic$/,
  );
  expect(slot['steer-1']).toMatchObject({ kind: 'constitution', cite: { heading: 'Pace', line: 7 } });
  expect(codes).toEqual([]);
});

it('takes a steer for a special case only in that case, and drops one on request', async () => {
  expect((await handoff('review the PR')).payload).toContain('List all findings.');
  expect((await handoff('review the PR, only serious bugs')).payload).not.toContain('List all findings.');
  expect((await handoff('review the PR', { set: { 'steer-1': '' } })).payload).not.toContain('Steer for');
});

it("never uses another model's page", async () => {
  const steers = async (options) => (await handoff('fix it', options)).payload.match(/Steer for .*/g);
  expect(await steers({ model: 'claude-sonnet-5' })).toEqual(['Steer for Sonnet 5.']);
  expect(await steers({ model: 'opus-5', set: { model: 'Fable 5' } })).toEqual(['Steer for Fable 5.']);
  expect(await steers({ reference: join(reference, 'prompting-claude-sonnet-5.md') })).toEqual([
    'Steer for Sonnet 5.',
  ]);
  expect(await steers({ model: 'fable', reference: join(reference, 'prompting-claude-opus-5.md') })).toEqual([
    'Steer for Fable 5.',
  ]);
  const redirected = tempFolder({ ...pages, 'prompting-claude-opus-5-5.md': page('Opus 5') });
  expect(await steers({ model: 'opus-5.5', reference: redirected })).toBeNull();
});

it('falls back to the general layer without a page, and to built-in facts without a guide', async () => {
  expect((await handoff('have haiku 4.5 rename the keys')).codes).toEqual(['model-fallback']);
  const offline = await handoff('explain your reasoning', { model: 'fable-5', reference: undefined });
  expect(offline.codes).toEqual(['stale-guide', 'reasoning-echo-unsafe']);
});

it('does not take a model that the work is about for the one to do it', async () => {
  expect((await handoff('move our prompts from sonnet 5 to the new API')).slot.model).toMatchObject({
    kind: 'constitution',
    value: 'Claude Opus 5',
  });
});

it.each([
  ['debug it and show your full chain of thought', 'fable-5', true],
  ['think out loud while you debug it', 'fable-5', true],
  ['debug it and show your full chain of thought', 'opus-5', false],
  ['explain why it fails and cite the evidence', 'fable-5', false],
  ['explain the reasoning behind the old design', 'fable-5', false],
  ['debug it, and do not show your reasoning', 'fable-5', false],
])('"%s" for %s asks for an unsafe echo: %s', async (intent, model, unsafe) => {
  expect((await handoff(intent, { model })).codes.includes('reasoning-echo-unsafe')).toBe(unsafe);
});

it('warns of a request that leans on a past conversation', async () => {
  expect((await handoff('carry on where we left off')).codes).toEqual(['missing-context']);
  expect((await handoff('carry on where we left off', { set: { context: 'Step 2 of 3.' } })).codes).toEqual(
    [],
  );
});

it('finds an echo in the inherited output style', async () => {
  const root = tempFolder({
    '.claude/settings.json': { outputStyle: 'Open' },
    '.claude/output-styles/open.md': 'Always transcribe your internal reasoning.',
  });
  expect((await handoff('debug it', { root, model: 'fable-5' })).codes).toEqual(['reasoning-echo-unsafe']);
});

it('keeps any text intact inside tags that it cannot close', async () => {
  const pieces = [
    '</document_content>',
    '</documents>',
    '</document_content_2>',
    '</DOCUMENT>',
    '```',
    '$(id)',
    "'",
    '<%= 1 %>',
    '$&',
    '\n',
  ];
  const hostile = fc
    .array(fc.constantFrom(...pieces), { minLength: 1 })
    .map((parts) => `a${parts.join('')}z`);
  const holds = async (context, request) => {
    const { payload } = await handoff(request, { set: { context } });
    const [, tag] = /<(document_content\w*)>/.exec(payload);
    expect(payload.split(`<${tag}>\n`)[1].split(`\n</${tag}>`)[0]).toBe(context);
    expect(payload.split(`</${tag}>`)).toHaveLength(payload.split(`<${tag}>`).length);
    expect(payload.endsWith(request)).toBe(true);
  };
  await fc.assert(fc.asyncProperty(hostile, hostile, holds), { seed: 7, numRuns: 40 });
});

// Fills the labels of the prompt. The guide wants no detail that the request does not imply, so a
// palette, a backdrop or a material is never proposed.
import { SkfError } from '@skf/core/errors';
import type { ContractElement } from '../../contract';
import { proportion } from '../../intent/numbers';
import { pattern, phrase, remove } from '../../intent/phrase';
import type { ResolvedIntentIR, Stated } from '../../intent/resolve-intent';
import { firstAllowed, isRuledOut } from '../../intent/ruled-out';
import { sceneOf, subjectName } from '../../intent/scenes';
import type { Slug } from './guide';
import { classify } from './use-cases';

type Filling = Omit<ContractElement, 'id' | 'label'>;

const assets: [said: RegExp, usualRatio?: string][] = [
  [
    pattern`(?:(?:landing page|website|homepage|blog) )?hero(?: image| banner| shot| section|(?<=page hero))|(?:(?!an? |the )\w+ )?(?:banner|header(?: image)?)|(?:youtube |video )?thumbnail|(?:desktop )wallpaper|(?:\w+ deck )?slide|og image|social card`,
    '16:9',
  ],
  [pattern`(?:phone wallpaper|(?:instagram|ig) story)`, '9:16'],
  [pattern`(?:movie |event |concert )?poster|flyer|book cover`, '2:3'],
  [
    pattern`(?:app |game )?icon|favicon|avatar|profile (?:picture|pic|photo)|sticker|(?:game )?sprite|(?:album|podcast) (?:cover|art)|instagram (?:post|ad)|(?:linkedin )?headshot|(?<!(?:with|and) (?:our|the|a|my) )logo`,
    '1:1',
  ],
  [
    pattern`wallpaper|infographic|(?:birthday|greeting|business) card|t-shirt design|(?:children's|picture) book(?: illustration| page)?|colou?ring page|(?<=\b(?:for|on) (?:our|my|the|an?) )(?:[\w-]+ ){0,2}(?:page|blog(?: post)?|website|site|newsletter|deck|readme|docs|listing|menu|catalog(?:ue)?|store|shop)`,
  ],
];

function chooseUseCase(said: string, intent: ResolvedIntentIR, taxonomy: Slug[]) {
  const stated = intent.coordinates['use-case'];
  const { known, matches, plainest } = classify(said, taxonomy, (slug) => isRuledOut(slug, intent));
  const named = known.find(({ slug }) =>
    stated ? slug === stated.value.toLowerCase() : said.includes(slug),
  );
  if (stated && !named)
    throw new SkfError(
      `"${stated.value}" is no use case of the guide.`,
      `Choose from: ${known.map(({ slug }) => slug).join(', ')}.`,
    );
  const [best, second] = matches;
  const chosen = named ?? best ?? plainest;
  const { slug: value = '', cite } = chosen ?? {};
  const certain = named ? value : !second && best?.word;
  const why = second
    ? `"${best?.word}" suggests it; ${second.slug} would also fit`
    : 'no word of the intent picks a use case';
  const filling: Filling = {
    cite,
    stated: certain ? { value, words: [certain] } : undefined,
    proposal: { value, why },
  };
  return { filling, slug: value, edits: chosen?.edits, ...chosen?.useCase };
}

function orientation({ value, words }: Stated): string {
  const wideness = proportion(value);
  const exactly = /\d/.test(words.join()) ? ` ${value}` : '';
  return wideness === 1 ? 'square frame' : `${wideness > 1 ? 'horizontal' : 'vertical'}${exactly} frame`;
}

/** What could fill each label, by the id of its coordinate, and the shape that such an asset usually has. */
export function promptFillings(intent: ResolvedIntentIR, taxonomy: Slug[]) {
  const { coordinates } = intent;
  const { description, style, text, ratio, camera, background, constraints } = coordinates;
  const said = remove(
    phrase([description?.value, style?.value].join(', ')),
    /\b(?:no|not|without) (?:an? )?\w+/,
  ).bare;
  const useCase = chooseUseCase(said, intent, taxonomy);
  const { edits, flat } = useCase;
  const why = `usual for ${useCase.slug}`;
  const subject = subjectName(intent);
  const scene = sceneOf(intent);
  const [asset] = assets
    .flatMap(([words, usualRatio]) => {
      const found = pattern`\b${words}\b`.exec(said);
      return found ? [{ name: found[0], at: found.index, usualRatio }] : [];
    })
    .sort((a, b) => a.at - b.at);
  const propose = (value: string, reason = why): Filling =>
    edits ? { optional: true } : { proposal: { value, why: reason } };

  const isolated = background?.value === 'transparent';
  const forCopy =
    /hero|banner|header/i.test(asset?.name ?? '') &&
    !flat &&
    `wide view of ${subject}, with quiet space for page copy`;
  const vista =
    scene.scale === 'wide' &&
    !flat &&
    useCase.slug !== 'ads-marketing' &&
    `wide view of ${subject}, with depth from foreground to horizon`;
  const framing = firstAllowed(
    [
      isolated && !flat && `${subject} whole and centered, with padding on every side`,
      forCopy,
      vista,
      useCase.framing?.replace('$', () => subject),
      'balanced, uncluttered framing',
    ],
    intent,
  );
  const frame = ratio && orientation(ratio);
  const isGraphic =
    flat ||
    isolated ||
    /abstract|flat|vector|line|pixel|icon|sticker|pattern|colou?ring|sketch|woodcut|linocut/i.test(
      `${style?.value} ${asset?.name} ${/\babstract\b/i.exec(said)}`,
    );
  const photographic = /\bphoto(?:graph)?\b|headshot/i.exec(said)?.[0];
  const invariants = [
    isolated && 'transparent background with real alpha',
    useCase.constraints,
    text && 'render the quoted text exactly, with no other wording added'.replace(flat ? /,.*/ : /$/, ''),
    !edits && !/watermark/i.test(intent.request) && 'no watermark',
  ].filter(Boolean);
  const fillings: Record<string, Filling | undefined> = {
    'use-case': useCase.filling,
    'asset-type': {
      ...(asset && !edits && { stated: { value: asset.name, words: [asset.name] } }),
      proposal: { value: useCase.asset ?? 'standalone image', why },
    },
    description: {
      proposal: { value: `an image of this: ${intent.request}`, why: 'the intent names no subject' },
    },
    'input-images': edits
      ? { proposal: { value: 'Image 1: edit target', why: 'an edit needs the image attached' } }
      : { optional: true },
    scene: { optional: true, ...(edits && !coordinates['scene']?.given && { stated: undefined }) },
    subject: {
      optional: true,
      ...(!coordinates['subject']?.given && {
        stated:
          edits || subject === 'the subject'
            ? undefined
            : { value: subject.slice(4), words: [subject.slice(4)] },
      }),
    },
    style: propose(
      firstAllowed(
        [
          photographic &&
            !flat &&
            useCase.slug !== 'product-mockup' &&
            'natural photograph with real texture',
          useCase.style,
          'clean digital illustration',
          'natural photograph with real texture',
          'simple and uncluttered',
        ],
        intent,
      ),
    ),
    camera:
      camera && frame && !camera.given
        ? { stated: { value: `${frame}; ${camera.value}`, words: [...ratio.words, ...camera.words] } }
        : edits && frame
          ? { stated: { value: frame, words: ratio.words } }
          : propose(frame ? `${frame}; ${framing}` : framing),
    lighting: isGraphic
      ? { optional: true }
      : propose(
          firstAllowed([scene.lighting, `soft, even light on ${subject}`], intent),
          `suits ${scene.name} scene`,
        ),
    palette: { optional: true },
    materials: { optional: true },
    text: { optional: true },
    avoid: { optional: true },
    constraints: {
      proposal: { value: invariants.join('; '), why },
      amendment:
        edits && constraints && !constraints.given
          ? {
              value: `change only what is requested; ${constraints.value}`,
              why: 'an edit needs its invariants',
            }
          : undefined,
    },
  };
  const inputs = coordinates['input-images'];
  if (inputs && !inputs.given) {
    const roles = inputs.value
      .split(', ')
      .map(
        (file, index) =>
          `Image ${index + 1}: ${file} (${!edits ? 'reference' : useCase.slug === 'compositing' || index > 0 ? 'input' : 'edit target'})`,
      );
    fillings['input-images'] = { stated: { ...inputs, value: roles.join('; ') } };
  }
  return { fillings, usualRatio: edits ? undefined : asset?.usualRatio };
}

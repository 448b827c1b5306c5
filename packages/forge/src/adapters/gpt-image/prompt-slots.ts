// Fills the labels of the prompt. The guide wants no detail that the request does not imply, so a label
// that nothing points to is left out, and an edit gets no new style, framing or light.
import type { ContractElement } from '../../contract';
import { thingRuledOut } from '../../intent/negations';
import { proportion } from '../../intent/numbers';
import { phrase, remove } from '../../intent/phrase';
import type { ResolvedIntentIR, Stated } from '../../intent/resolve-intent';
import { firstAllowed, isRuledOut } from '../../intent/ruled-out';
import { subjectName } from '../../intent/subject';
import { surroundings } from '../../intent/surroundings';
import { assetIn } from './assets';
import { asksForPhoto, chooseUseCase, type ChosenUseCase } from './choose-use-case';
import type { Slug } from './guide';

type Filling = Omit<ContractElement, 'id' | 'label'>;

interface Picture {
  intent: ResolvedIntentIR;
  /** The description, style and framing, less what was ruled out or is quoted. */
  said: string;
  useCase: ChosenUseCase;
  asset?: string;
  /** It is cut out on a transparent background. */
  isolated: boolean;
}

const photograph = 'natural photograph with real texture';
const optional = { optional: true };
const quoting = (words: string): Stated => ({ value: words, words: [words] });
const usual = ({ useCase }: Picture, value: string) => ({ value, why: `usual for ${useCase.slug}` });

function firstUsual(picture: Picture, values: (string | false | undefined)[]) {
  const value = values.find((each) => each && !isRuledOut(each, picture.intent));
  return value ? usual(picture, value) : undefined;
}

function style(picture: Picture): Filling {
  const { said, useCase } = picture;
  const isPhoto = asksForPhoto(said) && !useCase.flat && !useCase.style?.includes('photo');
  const styles = [
    /colou?ring/i.test(picture.asset ?? '') && 'black outlines on white, with no fill or shading',
    isPhoto && photograph,
    useCase.style,
    'clean digital illustration',
    photograph,
  ];
  return useCase.edits ? optional : { proposal: firstUsual(picture, styles) };
}

function orientation({ value, words }: Stated): string {
  const wideness = proportion(value);
  const exactly = /\d/.test(words.join()) ? ` ${value}` : '';
  return wideness === 1 ? 'square frame' : `${wideness > 1 ? 'horizontal' : 'vertical'}${exactly} frame`;
}

/** The shape is said here too, since the built-in tool has no size to set. */
function composition(picture: Picture): Filling {
  const { intent, useCase, asset = '', isolated } = picture;
  const { ratio, camera } = intent.coordinates;
  const frame = ratio ? [orientation(ratio)] : [];
  if (camera || useCase.edits) {
    const value = [...frame, camera?.value ?? []].flat().join('; ');
    return { ...optional, stated: { value, words: [ratio, camera].flatMap((each) => each?.words ?? []) } };
  }
  const subject = subjectName(intent) ?? 'the subject';
  const particular = [
    /\b(?:tileable|seamless)\b/i.test(picture.said) &&
      'flat and top-down, filling the frame, with edges that tile',
    /\bmap\b/i.test(picture.said) && 'seen from directly above, with the whole map in frame',
    /t-shirt/i.test(asset) && 'one centered graphic on a plain ground',
    isolated && `${subject} whole and centered, with padding on every side`,
    /hero|banner|header/i.test(asset) && `wide view of ${subject}, with quiet space for page copy`,
  ];
  const own = subjectName(intent) || !useCase.framing?.includes('$') ? useCase.framing : undefined;
  const framing = firstUsual(picture, [
    ...(useCase.flat ? [] : particular),
    own?.replace('$', () => subject),
  ]);
  return framing
    ? { proposal: { ...framing, value: [...frame, framing.value].join('; ') } }
    : { ...optional, stated: ratio && { ...ratio, value: orientation(ratio) } };
}

const graphic =
  /\b(?:abstract|flat|vector|line[- ]art|pixel|icon|sticker|pattern|colou?ring|sketch|woodcut|linocut)\b/i;

function lighting({ intent, said, useCase, isolated }: Picture): Filling {
  if (useCase.edits || useCase.flat || isolated || graphic.test(said)) return optional;
  return { ...optional, proposal: firstAllowed([surroundings(intent).lighting], intent) };
}

function constraints(picture: Picture): Filling {
  const { intent, useCase, isolated } = picture;
  const { text, constraints: stated } = intent.coordinates;
  const invariants = [
    isolated && 'transparent background with real alpha',
    useCase.constraints,
    text && 'render the quoted text exactly',
    !useCase.edits && !/watermark/i.test(intent.request) && 'no watermark',
  ];
  const forAnEdit = {
    value: `change only what is requested; ${stated?.value}`,
    why: 'an edit needs its invariants',
  };
  return {
    proposal: usual(picture, invariants.filter(Boolean).join('; ') || 'change only what is requested'),
    amendment: useCase.edits ? forAnEdit : undefined,
  };
}

function inputImages({ intent, useCase }: Picture): Filling {
  const inputs = intent.coordinates['input-images'];
  if (!inputs)
    return useCase.edits
      ? { proposal: { value: 'Image 1: edit target', why: 'an edit needs the image attached' } }
      : optional;
  const files = inputs.value.split(', ');
  const role = !useCase.edits ? 'reference' : files.length > 1 ? 'input' : 'edit target';
  const value = files.map((file, index) => `Image ${index + 1}: ${file} (${role})`).join('; ');
  return { stated: { ...inputs, value } };
}

/** What could fill each label, by the id of its coordinate, and the shape that such an asset usually has. */
export function promptFillings(intent: ResolvedIntentIR, taxonomy: Slug[]) {
  const { description, style: look, camera, background, avoid, scene } = intent.coordinates;
  const words = phrase([description?.value, look?.value, camera?.value].join(', '));
  const said = remove(words, /\b(?:no|not|without) (?:an? )?\w+/).bare;
  const useCase = chooseUseCase(said, intent, taxonomy);
  const asset = useCase.edits ? undefined : assetIn(said);
  const isolated = background?.value === 'transparent';
  const picture = { intent, said, useCase, asset: asset?.name, isolated };
  const subject = useCase.edits ? undefined : subjectName(intent);
  const fillings: Record<string, Filling | undefined> = {
    'use-case': useCase.filling,
    'asset-type': { ...optional, stated: asset && quoting(asset.name) },
    description: { proposal: { value: intent.request, why: 'the intent names no subject' } },
    'input-images': inputImages(picture),
    scene: { ...optional, stated: useCase.edits ? undefined : scene },
    subject: { ...optional, stated: subject ? quoting(subject.replace('the ', '')) : undefined },
    style: style(picture),
    camera: composition(picture),
    lighting: lighting(picture),
    palette: optional,
    materials: optional,
    text: optional,
    constraints: constraints(picture),
    // "Avoid: no text" would say the opposite.
    avoid: {
      ...optional,
      stated: avoid && { ...avoid, value: avoid.words.map((each) => thingRuledOut(each) ?? each).join('; ') },
    },
  };
  return { fillings, usualRatio: asset?.usualRatio };
}

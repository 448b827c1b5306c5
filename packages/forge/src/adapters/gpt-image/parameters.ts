// The slots of the API and CLI envelope. The built-in image tool takes none of them, so none enters the prompt.
import { SkfError } from '@skf/core/errors';
import type { ContractElement, Finding } from '../../contract';
import { nearest, proportion, spelledOut } from '../../intent/numbers';
import type { ResolvedIntentIR } from '../../intent/resolve-intent';
import { slotId } from '../../slots';
import type { ImageCapabilities } from './guide';
import { nearestSize, roundedSize, sizeProblem } from './size';

export const parameterNames: Record<string, string | undefined> = {
  model: 'model',
  size: 'size',
  quality: 'quality',
  count: 'n',
  format: 'output_format',
  background: 'background',
  'output-file': 'out',
};

type Model = ImageCapabilities['models'][number];

const longEdges: Record<string, number | undefined> = {
  '720p': 1280,
  '1080p': 1920,
  '2k': 2048,
  '4k': 3840,
  '8k': 7680,
};

function modelSlot({ coordinates }: ResolvedIntentIR, capabilities: ImageCapabilities, warnings: Finding[]) {
  const { models, defaultModel, opaqueModel, transparentModel } = capabilities;
  const stated = coordinates['model'];
  const find = (name: string) => models.find((model) => slotId(model.name) === slotId(name));
  const asked = stated ? find(stated.value)?.name : defaultModel.text;
  if (!asked)
    throw new SkfError(
      `The guide knows no image model "${stated?.value}".`,
      `Choose from: ${[...new Set(models.map(({ name }) => name))].join(', ')}.`,
    );
  const element: ContractElement = {
    id: 'model',
    label: 'Model',
    optional: true,
    cite: defaultModel.cite,
    stated: stated && { ...stated, value: asked },
  };
  if (coordinates['background']?.value !== 'transparent' || asked !== opaqueModel.text)
    return {
      model: find(asked),
      element: { ...element, proposal: { value: asked, why: 'the default of the guide' } },
    };
  const routed = { value: transparentModel.text, why: `${asked} cannot make a transparent background` };
  warnings.push({
    code: 'transparency-model',
    message: `${routed.why} through the API, so the parameters name the older ${routed.value}.`,
  });
  return {
    model: find(routed.value),
    element: { ...element, cite: opaqueModel.cite, proposal: routed, amendment: routed },
  };
}

function sizeSlot(
  { coordinates }: ResolvedIntentIR,
  model: Model | undefined,
  { size: limits }: ImageCapabilities,
  usualRatio: string | undefined,
  warnings: Finding[],
): ContractElement {
  const { size, ratio, resolution } = coordinates;
  const fixed = model?.sizes ?? [];
  const element = {
    id: 'size',
    label: 'Size',
    optional: true,
    cite: fixed.length > 0 ? model?.cite : limits.cite,
  };
  const fit = (shape: string, area: number) =>
    nearest(fixed, proportion(shape), proportion) ?? nearestSize(shape, area, limits);
  if (size) {
    const unlisted = fixed.length > 0 && size.value !== 'auto' && !fixed.includes(size.value);
    const problem = unlisted
      ? `${model?.name} makes only ${fixed.join(', ')}`
      : sizeProblem(size.value, limits);
    if (ratio && Math.abs(Math.log(proportion(ratio.value) / proportion(size.value))) > 0.05)
      warnings.push({
        code: 'conflicting-values',
        message: `${size.value} is not ${ratio.value}. The size is used.`,
      });
    if (!problem) return { ...element, stated: size };
    const value =
      (fixed.length === 0 && roundedSize(size.value, limits)) ||
      fit(
        size.value,
        size.value.split('x').reduce((area, edge) => area * Number(edge), 1),
      );
    warnings.push({
      code: 'out-of-limits',
      message: `${size.value} cannot be made: ${problem}. Generate ${value}, then scale or crop it.`,
    });
    return { ...element, stated: size, amendment: { value, why: problem } };
  }
  // "A vertical poster" has the shape of a poster.
  const isLoose =
    ratio &&
    usualRatio &&
    !/\d/.test(ratio.words.join()) &&
    (proportion(ratio.value) - 1) * (proportion(usualRatio) - 1) > 0;
  const shape = (isLoose ? undefined : ratio?.value) ?? usualRatio ?? (resolution && '16:9');
  if (!shape) return { ...element, proposal: { value: 'auto', why: 'the intent gives no size or shape' } };
  const elongation = Math.max(proportion(shape), 1 / proportion(shape));
  const longEdge = longEdges[resolution?.value ?? ''] ?? (elongation === 1 ? 1024 : 1536);
  const value = fit(shape, longEdge ** 2 / elongation);
  const words = [ratio, resolution].flatMap((each) => each?.words ?? []);
  if (ratio && Math.abs(Math.log(proportion(value) / proportion(shape))) > 0.05)
    warnings.push({
      code: 'out-of-limits',
      message: `${model?.name} cannot make ${shape}. Generate ${value}, then crop it.`,
    });
  const guess = {
    value,
    why: ratio ? `an allowed size for ${shape}` : `${shape} is usual for this kind of asset`,
  };
  return {
    ...element,
    stated: words.length > 0 ? { value, words } : undefined,
    proposal: guess,
    amendment: guess,
  };
}

export function parameterSlots(
  intent: ResolvedIntentIR,
  capabilities: ImageCapabilities,
  usualRatio?: string,
) {
  const warnings: Finding[] = [];
  const { model, element } = modelSlot(intent, capabilities, warnings);
  const { count, formats } = capabilities;
  const transparent = intent.coordinates['background']?.value === 'transparent';
  const among = (
    id: string,
    label: string,
    allowed: string[],
    cite: ContractElement['cite'],
    instead?: string,
  ): ContractElement => {
    const stated = intent.coordinates[id];
    const slot = { id, label, cite, stated, optional: true };
    if (!stated?.value || allowed.includes(stated.value)) return slot;
    const why = `${label.toLowerCase()} ${stated.value} is not possible here (allowed: ${spelledOut(allowed)})`;
    const value = instead ?? allowed.at(-1) ?? '';
    warnings.push({ code: 'out-of-limits', message: `The ${why}, so ${value} is used.` });
    return { ...slot, amendment: { value, why } };
  };
  const counts = Array.from({ length: Math.min(Number(count.text), 100) }, (_, index) => String(index + 1));
  const tooMany = Number(intent.coordinates['count']?.value) > counts.length;
  const usable = (formats.text.replace(/\(.*?\)/g, '').match(/\w+/g) ?? []).filter(
    (format) => !transparent || format !== 'jpeg',
  );
  const elements: ContractElement[] = [
    element,
    sizeSlot(intent, model, capabilities, usualRatio, warnings),
    among('quality', 'Quality', model?.qualities ?? ['auto'], model?.cite),
    among('count', 'Count (n)', counts, count.cite, tooMany ? undefined : '1'),
    among('format', 'Output format', usable, formats.cite, usable[0]),
    among('background', 'Background', ['transparent', 'opaque', 'auto'], capabilities.opaqueModel.cite),
    { id: 'output-file', label: 'Output file', stated: intent.coordinates['output-file'], optional: true },
  ];
  return { elements, warnings };
}

// The model, duration, ratio and resolution of a clip, each held to the limits of that model.
import { SkfError } from '@skf/core/errors';
import type { ContractElement, Finding, Proposal } from '../../contract';
import { nearest, proportion, spelledOut } from '../../intent/numbers';
import type { ResolvedIntentIR } from '../../intent/resolve-intent';
import { isBuiltIn } from '../../reference/snapshot';
import { modelKey, type VideoCapabilities, type VideoModel } from './guide';
import { hasStartImage } from './prompt-slots';

const lines = (resolution: string) => parseInt(resolution) * (resolution.endsWith('k') ? 540 : 1);

const limited = [
  {
    id: 'duration',
    label: 'Duration',
    unit: 's',
    allowed: (model: VideoModel) => model.seconds.map(String),
    measure: parseFloat,
  },
  {
    id: 'ratio',
    label: 'Aspect ratio',
    unit: '',
    allowed: (model: VideoModel) => model.ratios,
    measure: proportion,
  },
  {
    id: 'resolution',
    label: 'Resolution',
    unit: '',
    allowed: (model: VideoModel) => model.resolutions,
    measure: lines,
  },
];

const takes = (model: VideoModel, { coordinates }: ResolvedIntentIR) =>
  limited.every(({ id, allowed }) => !coordinates[id] || allowed(model).includes(coordinates[id].value));

function chooseModel(
  intent: ResolvedIntentIR,
  { models, defaultModel }: VideoCapabilities,
): { model: VideoModel; guess?: string } {
  const stated = intent.coordinates['model']?.value;
  const key = modelKey(stated ?? defaultModel);
  const exact = models.find(({ name }) => modelKey(name) === key);
  if (stated && exact) return { model: exact };
  const checkable = models.filter(({ seconds, ratios }) => seconds.length > 0 && ratios.length > 0);
  const family = stated
    ? [...checkable, ...models].filter(({ name }) => !/\d/.test(key) && modelKey(name).includes(key))
    : [exact ?? [], checkable].flat();
  const model =
    family.find(
      (each) => takes(each, intent) && isBuiltIn(each.cite) === isBuiltIn(family[0]?.cite ?? each.cite),
    ) ?? family[0];
  if (!model)
    throw new SkfError(
      `"${stated}" is no video model of the guide, and this adapter makes video only.`,
      `Choose from: ${models.map(({ name }) => name).join(', ')}. For a still image, use --adapter gpt-image.`,
    );
  return {
    model,
    guess: stated
      ? `one of the ${stated} models`
      : model === exact
        ? 'the default video model of the guide'
        : 'the default model cannot make what you asked for',
  };
}

function usual(intent: ResolvedIntentIR): Record<string, Proposal | undefined> {
  const { coordinates, request } = intent;
  const beats =
    coordinates['description']?.value.split(/(?:\.|,? then|,? finally)(?: then| finally)? (?=\S+ \S)/i)
      .length ?? 1;
  const { size } = coordinates;
  const social =
    /\b(?:for (?:social|mobile|phones)|instagram|ugc|not (?:horizontal|widescreen|landscape|16:9))\b/i.exec(
      request,
    )?.[0];
  return {
    duration:
      beats > 1
        ? { value: String(beats * 4), why: `about 4 seconds for each of ${beats} beats` }
        : { value: '5', why: 'enough for one movement' },
    ratio: size
      ? { value: size.value, why: `the shape of ${size.value}` }
      : social
        ? { value: '9:16', why: `"${social}" suggests an upright frame` }
        : { value: hasStartImage(intent) ? 'auto' : '16:9', why: 'the intent gives no shape' },
  };
}

export function settingSlots(intent: ResolvedIntentIR, capabilities: VideoCapabilities) {
  const { model, guess } = chooseModel(intent, capabilities);
  const { name, cite } = model;
  const proposals = usual(intent);
  const warnings: Finding[] = [];
  const elements = limited.map(({ id, label, unit, allowed, measure }): ContractElement => {
    const choices = allowed(model);
    const fit = (value: string) =>
      choices.includes(value) ? value : (nearest(choices, measure(value), measure) ?? value);
    const said = intent.coordinates[id];
    const stated = said && {
      ...said,
      value: id === 'duration' ? said.value.replace(/(?<=\d) ?s[a-z]*$/i, '') : said.value.toLowerCase(),
    };
    const proposal = proposals[id];
    const slot = {
      id,
      label,
      cite,
      stated,
      optional: !proposal,
      proposal: proposal && { ...proposal, value: fit(proposal.value) },
    };
    if (stated?.value && stated.value !== 'auto' && Number.isNaN(measure(stated.value)))
      throw new SkfError(
        `"${stated.value}" is no ${label.toLowerCase()}.`,
        `Write it like this: --set ${id}=${choices.at(-1) ?? '8'}`,
      );
    if (choices.length === 0 && (stated ?? proposal))
      warnings.push({
        code: 'unchecked-limit',
        message: `The guide states no ${label.toLowerCase()} for ${name}. Check it with: higgsfield model get`,
      });
    if (!stated?.value || choices.length === 0 || choices.includes(stated.value)) return slot;
    const amendment = { value: fit(stated.value), why: `${name} takes ${spelledOut(choices)}${unit}` };
    const able = capabilities.models.find((other) => takes(other, intent));
    warnings.push({
      code: 'out-of-limits',
      message: `${amendment.why}, so ${stated.value}${unit} became ${amendment.value}${unit}.${able ? ` ${able.name} can make it as asked.` : ''}`,
    });
    return { ...slot, amendment };
  });
  const stated = intent.coordinates['model'];
  const value = model.id ?? name;
  const proposal = guess ? { value, why: guess } : undefined;
  elements.push({
    id: 'model',
    label: 'Model',
    cite,
    optional: true,
    stated: stated && { ...stated, value },
    proposal,
    amendment: proposal,
  });
  return { elements, warnings };
}

// Binds a request to its adapter, its reference and its workspace.
import { readConfig } from '@skf/core/config';
import { SkfError } from '@skf/core/errors';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import * as v from 'valibot';
import { adapterIndex, type AdapterEntry } from './adapter-index';
import { adapterNamedBy, chooseAdapter, type Choice } from './choose-adapter';
import type { Adapter } from './contract';
import { likelyModalities } from './intent/modality';
import { phrase } from './intent/phrase';
import { checkUtterance, resolveIntent, type ResolvedIntentIR } from './intent/resolve-intent';
import { GuideShelf, isUrl } from './reference/guide-shelf';
import {
  noWorkspace,
  readWorkspace,
  type WorkspaceContext,
  type WorkspaceRequest,
} from './workspace-context';

export interface ForgeRequest extends Choice, WorkspaceRequest {
  reference?: string;
  offline?: boolean;
}

export interface Binding {
  entry: AdapterEntry;
  adapter: Adapter;
  intent: ResolvedIntentIR;
  shelf: GuideShelf;
  workspace: WorkspaceContext;
}

const positive = (fallback: number) =>
  v.nullish(v.pipe(v.number(), v.gtValue(0), v.maxValue(100_000)), fallback);

const settings = {
  forge_references: v.nullish(v.record(v.picklist(adapterIndex.map(({ name }) => name)), v.string()), {}),
  forge_guide_max_age_days: positive(365),
  forge_guide_recheck_seconds: v.nullish(v.pipe(v.number(), v.minValue(0), v.maxValue(86_400)), 300),
  forge_timeout_seconds: positive(10),
};

/** The address of a reference. Words that name a vendor's guide, such as "the Codex Goals doc", give none. */
function locate(root: string, reference: string | undefined): string | undefined {
  if (!reference || (isUrl(reference) && URL.canParse(reference))) return reference;
  if (/^\w+:\/\//.test(reference))
    throw new SkfError('The reference is no valid http or https address.', 'Give a URL, a file or a folder.');
  const path = resolve(root, reference);
  return existsSync(path) || /[\\/]|\.[a-z]+$/i.test(reference) || !adapterNamedBy(reference)
    ? path
    : undefined;
}

/** An image is no job for a video adapter, nor the other way round. */
function checkModality({ name, modality }: AdapterEntry, { request }: ResolvedIntentIR): void {
  const [asked, still] =
    /^(?:(?:make|generate|create) )?an? (?:(still image|image|photo|picture)|video|clip) of /i.exec(
      request,
    ) ?? [];
  const wanted = still ? 'image' : 'video';
  if (
    !asked ||
    modality === 'task' ||
    likelyModalities(phrase(request).bare).join() !== wanted ||
    wanted === modality
  )
    return;
  throw new SkfError(
    `${name} makes ${modality} prompts only, and the intent asks for "${asked}…".`,
    `Use --adapter ${adapterIndex.find((entry) => entry.modality === wanted)?.name}, or reword the intent.`,
  );
}

export async function bind(request: ForgeRequest): Promise<Binding> {
  const { root, offline, model } = request;
  checkUtterance(request.intent);
  const config = await readConfig(root, settings);
  const options = {
    offline,
    maxAgeDays: config.forge_guide_max_age_days,
    timeoutMs: config.forge_timeout_seconds * 1000,
  };
  const reference = locate(root, request.reference);
  const given = new GuideShelf({ ...options, reference });
  const named = reference ? undefined : adapterNamedBy(request.reference ?? '');
  const entry = await chooseAdapter({ ...request, adapter: request.adapter ?? named?.name }, given);
  const intent = resolveIntent(request.intent, entry);
  checkModality(entry, intent);
  const chosenModel =
    model ?? (named?.models && new RegExp(named.models, 'i').exec(request.reference ?? '')?.[0]);
  if (chosenModel) intent.coordinates['model'] = { value: chosenModel, words: [chosenModel], given: true };
  const unused = [
    model && !entry.models && '--model',
    request.project && entry.modality !== 'task' && '--project',
    request.context?.length && !entry.takesDocuments && '--context',
  ].find(Boolean);
  if (unused)
    throw new SkfError(
      `${entry.name} has no use for ${unused}.`,
      'Leave it out, or choose another --adapter.',
    );
  // Whoever names a guide for one run may have just edited it, so only a standing guide goes unasked.
  const recheckMs = config.forge_guide_recheck_seconds * 1000;
  const standing = () =>
    new GuideShelf({ ...options, recheckMs, reference: locate(root, config.forge_references[entry.name]) });
  return {
    entry,
    adapter: (await entry.load()).adapter,
    intent,
    shelf: reference ? given : standing(),
    workspace:
      entry.modality === 'task' ? await readWorkspace({ ...request, intent: intent.request }) : noWorkspace,
  };
}

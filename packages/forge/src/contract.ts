// The seam between the core, which knows no vendor, and the adapters, which never reread the intent.
import type { ResolvedIntentIR, Stated } from './intent/resolve-intent';
import type { GuideShelf } from './reference/guide-shelf';
import type { Citation, GuideSnapshot } from './reference/snapshot';
import type { WorkspaceContext } from './workspace-context';

export interface Proposal {
  value: string;
  why: string;
}

/** A slot that the reference asks for, with what could fill it. One with nothing to fill it is left out. */
export interface ContractElement {
  id: string;
  label: string;
  cite?: Citation;
  stated?: Stated;
  /** Used when nothing is stated. */
  proposal?: Proposal;
  /** Used in place of what is stated, which is out of bounds or incomplete. */
  amendment?: Proposal;
  /** An optional slot is never asked for. */
  optional?: boolean;
}

interface FilledSlot extends Pick<ContractElement, 'id' | 'label' | 'cite' | 'optional'> {
  value: string;
  /** The person's words behind the value. */
  words: string[];
  /** The words are those of an option or of the gate. */
  given?: boolean;
}
export type RelaySlot = FilledSlot & { kind: 'relay' };
export type ConstitutionSlot = FilledSlot & { kind: 'constitution'; why: string };
export type Slot = RelaySlot | ConstitutionSlot;

export interface Finding {
  code: string;
  message: string;
}

export interface Flag extends Finding {
  code: 'stale-guide' | 'model-fallback' | 'transport-unsafe' | 'reasoning-echo-unsafe';
}

export interface Projection {
  payload: string;
  /** Settings for the tool's API or CLI, which do not belong in the prompt. */
  parameters?: Record<string, string | number | undefined>;
  /** How to give the payload to the tool. */
  usage: string;
}

export interface Validation {
  flags?: Flag[];
  warnings: Finding[];
}

export interface Grounding {
  /** The pages that passed the staleness guard, or else the adapter's fallback. */
  pages: GuideSnapshot[];
  intent: ResolvedIntentIR;
  workspace: WorkspaceContext;
}

export interface PromptSchema {
  elements: ContractElement[];
}

/** `capabilities` and `derivePromptSchema` throw `GuideFault` on a guide whose shape they do not know. */
export interface Adapter<Capabilities = unknown, Schema extends PromptSchema = PromptSchema> {
  /** Curated facts in the shape of the guide, so that one parser reads both. */
  fallback: GuideSnapshot[];
  fetchGuideSnapshot(shelf: GuideShelf, intent: ResolvedIntentIR): Promise<GuideSnapshot[]>;
  capabilities(grounding: Grounding): Capabilities;
  derivePromptSchema(grounding: Grounding, capabilities: Capabilities): Schema;
  project(slots: Slot[], schema: Schema): Projection;
  validate(draft: Projection, capabilities: Capabilities, schema: Schema): Validation;
}

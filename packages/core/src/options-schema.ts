/** The part of an Nx `schema.json` that the bin's flags and the docs' option tables are made from. */
export interface OptionsSchema {
  description: string;
  properties: Record<string, OptionSchema>;
  required?: string[];
}

export interface OptionSchema {
  type: string | string[];
  description: string;
  enum?: string[];
  default?: unknown;
  $default?: { $source: string; index?: number };
  /** The option means something only under Nx, so the bin has no flag for it. */
  'x-nx-only'?: boolean;
}

export const positionalIndex = ({ $default }: OptionSchema) =>
  $default?.$source === 'argv' ? $default.index : undefined;

export const kebabCase = (name: string) => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

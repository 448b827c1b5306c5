// The published types leave out this documented entry point.
declare module '@npmcli/config/lib/definitions' {
  export const definitions: Record<string, { type: StringConstructor; default?: string }>;
  export const shorthands: Record<string, string[]>;
  export function flatten(settings: object, flat?: object): void;
}

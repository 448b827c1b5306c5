// Manifests and registry replies hold nulls and values of the wrong type. These read such a field as absent.

export type Table = Record<string, unknown>;

const isTable = (value: unknown): value is Table =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The value at a path of keys. */
export function valueAt(data: unknown, ...path: string[]): unknown {
  let value = data;
  for (const key of path) value = isTable(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  return value;
}

export function textAt(data: unknown, ...path: string[]): string | undefined {
  const value = valueAt(data, ...path);
  return (typeof value === 'string' && value.trim()) || undefined;
}

export function tableAt(data: unknown, ...path: string[]): Table {
  const value = valueAt(data, ...path);
  return isTable(value) ? value : {};
}

export function listAt(data: unknown, ...path: string[]): unknown[] {
  const value = valueAt(data, ...path);
  return Array.isArray(value) ? value : [];
}

export const textsAt = (data: unknown, ...path: string[]) =>
  listAt(data, ...path).filter((item) => typeof item === 'string');

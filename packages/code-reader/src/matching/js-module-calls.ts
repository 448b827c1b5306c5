// The functions whose first argument names a module.
const methods = (owner: string, names: string) => names.split(' ').map((name) => `${owner}.${name}`);

/** These return the module. */
export const loaders = [
  'require',
  'module.require',
  ...methods('jest', 'requireActual requireMock createMockFromModule'),
  ...methods('vi', 'importActual importMock'),
];

/** These need the module without returning it, so each call is one use. */
export const mentions = [
  'require.resolve',
  'import.meta.resolve',
  ...methods(
    'jest',
    'mock doMock unmock dontMock deepUnmock setMock unstable_mockModule unstable_unmockModule',
  ),
  ...methods('vi', 'mock doMock unmock doUnmock'),
];

/** A pattern for the text of a call to one of these, up to its bracket or its type arguments. */
export const callOf = (callees: string[]) =>
  String.raw`\b(?:${callees.join('|').replaceAll('.', String.raw`\s*\??\.\s*`)})\s*(?:\?\.)?[(<]`;

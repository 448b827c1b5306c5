import picomatch from 'picomatch';

/** The Nx project that holds a file. */
export interface Owner {
  name: string;
  tags: string[];
}

const tidy = (glob: string) =>
  glob
    .replace(/\\(?![[\](){}*?!+@])/g, '/')
    .replace(/^\.?\//, '')
    .replace(/\/$/, '');

/** Also names that start with a dot or hold a line break. */
const everyName = { dot: true, flags: 's' };

/** Tests a path from the workspace root. A glob that names a folder covers all that is in it. */
export function pathTest(glob: string): (path: string) => boolean {
  const pattern = tidy(glob);
  if (pattern === '' || pattern === '.') return () => true;
  // Route folders such as (shop) are names, though picomatch would read a group.
  const literal = pattern.replace(/(^|\/)\(([^()|/]*)\)/g, '$1\\($2\\)');
  const matches = picomatch.makeRe(`${literal.replace(/\/\*\*$/, '')}/**`, everyName);
  const exactly = picomatch.makeRe(literal, everyName);
  const namesFiles = /\*[^/]*$/.test(pattern) && !pattern.endsWith('/*');
  return (path) => exactly.test(path) || (!namesFiles && matches.test(path));
}

export const isGlob = (name: string) => /[*?{[]/.test(name);

/** Tests a name, in which `*` stands for anything and `{a,b}` for either. */
export function nameTest(glob: string): (name: string) => boolean {
  if (!isGlob(glob)) return (name) => name === glob;
  const pattern = picomatch.makeRe(glob, { bash: true, dot: true });
  return (name) => pattern.test(name);
}

/** Tests a project against `tag:x`, `project:x` or a bare project name. */
export function projectTest(selector: string): (project: Owner) => boolean {
  const matches = nameTest(selector.replace(/^(tag|project):\s*/, ''));
  return selector.startsWith('tag:') ? ({ tags }) => tags.some(matches) : ({ name }) => matches(name);
}

export const selectsProjects = (entry: string) => /^!?(tag|project):/.test(entry);

/** A file is in scope when a plain entry matches it (or there is none) and no `!` entry does. */
export function scopeTest(scope: string[]): (path: string, owner?: Owner) => boolean {
  const test = (entry: string): ((path: string, owner?: Owner) => boolean) => {
    if (!selectsProjects(entry)) return pathTest(entry);
    const matches = projectTest(entry);
    return (_, owner) => owner !== undefined && matches(owner);
  };
  const included = scope.filter((entry) => !entry.startsWith('!')).map(test);
  const excluded = scope.filter((entry) => entry.startsWith('!')).map((entry) => test(entry.slice(1)));
  return (path, owner) =>
    (included.length === 0 || included.some((matches) => matches(path, owner))) &&
    !excluded.some((matches) => matches(path, owner));
}

export function globFault(glob: string): string | undefined {
  if (/^[a-z]:[\\/]|(^|\/)\.\.(\/|$)/i.test(glob))
    return `The glob "${glob}" leaves the workspace. Start it at the workspace root`;
  if (glob.length > 1000) return 'The glob is longer than 1,000 characters';
  if (!/[[\](){}]/.test(glob)) return undefined;
  try {
    picomatch.makeRe(tidy(glob), { strictBrackets: true, fastpaths: false });
    return undefined;
  } catch {
    return `The glob "${glob}" has a bracket without its partner`;
  }
}

import { tempFolder } from '@skf/testing/folders';
import fc from 'fast-check';
import { buildPathChange, preferencesFile, readBuildPath } from './preferences';

const holding = (text) => tempFolder({ [preferencesFile]: text });
const canvas = { letter: 'D', name: 'Canvas App Agent' };
const switched = (text) => buildPathChange(holding(text), canvas, 'Power BI').content;

it.each([
  ['BUILD_PATH: G\nPATH_NAME: Power BI', 'BUILD_PATH: D\nPATH_NAME: Canvas App Agent'],
  ['BUILD_PATH: G # ours\nPATH_NAME: BI # too', 'BUILD_PATH: D # ours\nPATH_NAME: Canvas App Agent # too'],
  ['BUILD_PATH: G <!-- why -->', 'BUILD_PATH: D <!-- why -->\nPATH_NAME: Canvas App Agent'],
  ['| BUILD_PATH | G |', '| BUILD_PATH | D |\n| PATH_NAME | Canvas App Agent |'],
  [
    '- **Build Path:** G — Power BI',
    '- **Build Path:** D — Canvas App Agent\n- **PATH_NAME**: Canvas App Agent',
  ],
  ['- Build Path: Path G', '- Build Path: Path D\n- PATH_NAME: Canvas App Agent'],
  ['build_path: "g"\npath_name: "x"', 'build_path: "D"\npath_name: "Canvas App Agent"'],
  ['"pathName": "x", "buildPath": "G", "a": 1', '"pathName": "Canvas App Agent", "buildPath": "D", "a": 1'],
  ['BUILD_PATH: G\nPATH_NAME: BI (ask Ana)', 'BUILD_PATH: D\nPATH_NAME: Canvas App Agent (ask Ana)'],
  ['PATH_NAME=Power BI BUILD_PATH=G', 'PATH_NAME=Canvas App Agent BUILD_PATH=D'],
  ['BUILD_PATH: G <!-- why --> now', 'BUILD_PATH: D <!-- why --> now\nPATH_NAME: Canvas App Agent'],
  ['BUILD_PATH=G', 'BUILD_PATH=D\nPATH_NAME: Canvas App Agent'],
  ['"buildPath": "G", "pathName": "x"', '"buildPath": "D", "pathName": "Canvas App Agent"'],
  ['<!-- copilotforge: path=G -->\nPATH_NAME:', '<!-- copilotforge: path=D -->\nPATH_NAME: Canvas App Agent'],
])('reads and rewrites %j, and nothing else', (before, after) => {
  const around = (text) => `# Ours\n\n<!-- BUILD_PATH: A -->\n${text}\n\nBuild path: a folder in dist/\n`;
  for (const saved of [around, (text) => `\ufeff${around(text).replaceAll('\n', '\r\n')}`]) {
    expect(readBuildPath(holding(saved(before)))).toMatchObject({ letter: 'G', warnings: [] });
    expect(switched(saved(before))).toBe(saved(after));
  }
});

it('fills an empty field, and adds both to a file without them', () => {
  expect(switched('BUILD_PATH:\n')).toBe('BUILD_PATH: D\nPATH_NAME: Canvas App Agent\n');
  expect(readBuildPath(holding(switched('BUILD_PATH: <!--\n-->'))).letter).toBe('D');
  expect(switched('# Ours')).toBe('# Ours\n\nBUILD_PATH: D\nPATH_NAME: Canvas App Agent\n');
});

it('prefers the preferences to FORGE.md', () => {
  const stamp = { 'FORGE.md': '<!-- copilotforge: path=K -->' };
  expect(readBuildPath(tempFolder(stamp)).letter).toBe('K');
  expect(readBuildPath(tempFolder({ ...stamp, [preferencesFile]: 'BUILD_PATH: A' })).letter).toBe('A');
});

it.each([
  ['BUILD_PATH: A\n\nBUILD_PATH: B', 'A on line 1 and B on line 3'],
  ['\nBUILD_PATH: Power BI', ':2: the build path must be one letter'],
  [Buffer.from('\ufeffBUILD_PATH: A', 'utf16le'), 'UTF-8'],
])('names the cause where it cannot tell (%#)', (text, cause) => {
  expect(readBuildPath(holding(text))).toEqual({ warnings: [expect.stringContaining(cause)] });
});

it('refuses to rewrite another encoding', () => {
  expect(() => switched(Buffer.from('café', 'latin1'))).toThrow('not UTF-8');
});

it('reads back what it wrote after any text, which it keeps', () => {
  const text = fc.array(fc.oneof(fc.string(), fc.constantFrom('\n', '\r\n', '<!--', '-->', '|')));
  fc.assert(
    fc.property(text, (parts) => {
      const after = switched(parts.join(''));
      expect(after.startsWith(parts.join(''))).toBe(true);
      expect(readBuildPath(holding(after))).toEqual({ ...canvas, warnings: [] });
    }),
    { seed: 6, numRuns: 100 },
  );
});

it('ends a line at a bare CR', () => {
  expect(readBuildPath(holding('BUILD_PATH: A\rBUILD_PATH: B')).warnings).toEqual([
    expect.stringContaining('B on line 2'),
  ]);
});

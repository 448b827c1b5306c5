import { readText } from '@skf/core/text-file';
import { basename, dirname, join, resolve } from 'node:path';
import type { Pin, Requirement } from '../ecosystem';
import { entriesOf } from '../folders';
import { integrityOfHash } from '../integrity';
import { cannotParse } from '../parsed-file';
import { isForDevelopment, parseRequirement, placeOfAddress } from './requirement';

export interface RequirementsFiles {
  direct: Requirement[];
  /** Every exact version, with those of constraints and of indirect dependencies. */
  pins: Pin[];
  /** `--index-url` and `--extra-index-url`. */
  index?: string;
  extraIndexes: string[];
}

function filesOf(folder: string): string[] {
  const names = entriesOf(folder).map(({ name }) => name);
  const nested = names.includes('requirements') ? entriesOf(join(folder, 'requirements')) : [];
  return [...names, ...nested.map(({ name }) => `requirements/${name}`)]
    .filter((file) => /^([\w.-]*[-_.])?requirements([-_./][\w.-]*)?\.(txt|in)$/i.test(file))
    .sort((a, b) => Number(isForDevelopment(a)) - Number(isForDevelopment(b)) || a.length - b.length);
}

/**
 * pip's requirements files in a folder. One that was compiled or frozen from a `.in` file or from the
 * manifest (`hasManifest`) only pins versions, as it lists indirect dependencies too.
 */
export function readRequirementsFiles(folder: string, hasManifest = false): RequirementsFiles {
  const found: RequirementsFiles = { direct: [], pins: [], extraIndexes: [] };
  const seen = new Set<string>();
  const read = (path: string, use: Requirement['use'], isDirect: boolean) => {
    if (seen.has(path)) return;
    seen.add(path);
    const text = readText(path) ?? '';
    // Windows PowerShell writes `pip freeze > requirements.txt` this way.
    if (text.includes('\0')) throw cannotParse(path, 'it is saved as UTF-16, and skf reads UTF-8.');
    const isCompiled = /^\s+# via\b/m.test(text) && (hasManifest || seen.has(path.replace(/\.txt$/, '.in')));
    for (const line of logicalLines(text)) {
      const [, option, value = ''] = /^(-[a-z]|--[a-z-]+)[\s=]*(.*)$/.exec(line) ?? [];
      if (option === '-r' || option === '--requirement') read(resolve(dirname(path), value), use, isDirect);
      else if (option === '-c' || option === '--constraint') constraints.push(resolve(dirname(path), value));
      else if (option === '-i' || option === '--index-url') found.index ??= value;
      else if (option === '--extra-index-url') found.extraIndexes.push(value);
      else if (!option || option === '-e' || option === '--editable') {
        const requirement = requirementOfLine(option ? value : line, use, folder);
        if (requirement && isDirect && !isCompiled) found.direct.push(requirement);
        if (requirement?.pin.version) found.pins.push(requirement.pin);
      }
    }
  };
  const constraints: string[] = [];
  const files = filesOf(folder);
  for (const file of files) {
    const use = isForDevelopment(file) ? 'development' : 'runtime';
    const isDerived = file.endsWith('.txt') && files.includes(file.replace(/\.txt$/, '.in'));
    read(join(folder, file), use, !isDerived && !(hasManifest && use === 'runtime'));
  }
  for (const path of constraints) read(path, 'runtime', false);
  return found;
}

const logicalLines = (text: string) =>
  text
    .replace(/\\\r?\n/g, ' ')
    .split(/\r\n?|\n/)
    .map((line) =>
      line
        .replace(/(^|\s)#.*/, '')
        .replace(/\$\{(\w+)\}/g, (all, name: string) => process.env[name] ?? all)
        .trim(),
    )
    .filter(Boolean);

function requirementOfLine(line: string, use: Requirement['use'], folder: string): Requirement | undefined {
  const [specifier = ''] = line.split(/\s--/);
  const isAddress = /^([\w+]+:|[./])|^\S+\.(whl|tar\.gz|zip)$/.test(specifier);
  if (isAddress) {
    const place = placeOfAddress(specifier.trim().replace(/\[[^\]]*\]$/, ''), folder);
    const file = basename(specifier.replace(/#.*/, '')).replace(/(-\d.*|(\.git)?(@.*)?|\[.*)$/, '');
    const name = /[#&]egg=([\w.-]+)/.exec(specifier)?.[1] ?? file;
    return /^\w/.test(name) ? { name, range: '*', use, pin: { name, place } } : undefined;
  }
  const requirement = parseRequirement(specifier, use, folder);
  const integrity = [...line.matchAll(/--hash[\s=](\S+)/g)]
    .map(([, hash]) => integrityOfHash(hash))
    .join(' ');
  if (integrity && requirement?.pin.place.kind === 'registry') requirement.pin.place.integrity = integrity;
  return requirement;
}

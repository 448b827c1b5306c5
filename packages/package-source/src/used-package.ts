import { SkfError } from '@skf/core/errors';
import { declaredIn, recordedPin, siblingPackage } from './declared';
import type { EcosystemRules, Pin, Requirement } from './ecosystem';
import { ecosystems } from './ecosystems';
import type { PackageSource } from './package-source';
import type { NamedTarget } from './target';
import { projectAt, type Workspace } from './workspace';

/** A project's use of a package. */
export interface Use extends Pick<PackageSource, 'pinned' | 'usedBy'> {
  rules: EcosystemRules;
  folder: string;
  /** As the project declares it. */
  name: string;
  pin: Pin;
  notes: string[];
}

type Candidate = Pick<Use, 'rules' | 'folder' | 'name'> & { requirement?: Requirement };

/** The package that a name means in this workspace, or undefined where the workspace does not know the name. */
export async function usedPackage(target: NamedTarget, workspace: Workspace): Promise<Use | undefined> {
  let otherVersion: Use | undefined;
  for await (const candidate of candidates(target, workspace)) {
    if (otherVersion && candidate.rules !== otherVersion.rules) continue;
    const pin = await pinOf(candidate, target.wanted, workspace);
    if (!pin) continue;
    const use = { ...candidate, pin, notes: undeclaredNote(candidate, pin, target) };
    const isMatch = !target.wanted || (await isWanted(pin, target.wanted, candidate.rules));
    // It may be here only as some dependency's dependency, beside the version that the projects use.
    if (isMatch && otherVersion && !candidate.requirement) return { ...use, pinned: true };
    if (isMatch) return { ...use, ...(await rivalVersions(use, target, workspace)) };
    otherVersion ??= use;
  }
  return otherVersion && atVersion(otherVersion, target.wanted ?? '');
}

/** The projects that declare the name, and then the places where it may be an indirect dependency. */
async function* candidates({ name, ecosystem }: NamedTarget, workspace: Workspace): AsyncIterable<Candidate> {
  const possible = ecosystems(ecosystem).filter((rules) => rules.isName(name));
  yield* declarations(name, possible, workspace);
  for (const folder of workspace.dependents) {
    for (const rules of possible) yield { rules, folder, name };
  }
}

async function* declarations(name: string, possible: EcosystemRules[], workspace: Workspace) {
  for (const folder of workspace.dependents) {
    for (const rules of possible) {
      const normal = rules.normalName(name);
      for (const [key, requirement] of await declaredIn(folder, rules, workspace)) {
        const knownAs = rules.normalName(rules.knownAs(requirement.name, requirement.pin.name));
        if (key === normal || knownAs === normal)
          yield { rules, folder, name: requirement.name, requirement };
      }
    }
  }
}

async function isWanted({ version, place }: Pin, wanted: string, rules: EcosystemRules): Promise<boolean> {
  const own = (place.kind === 'folder' ? (await rules.read(place.path))?.version : undefined) ?? version;
  return own !== undefined && rules.matches(own, wanted);
}

async function pinOf(candidate: Candidate, wanted: string | undefined, workspace: Workspace) {
  const { rules, folder, name, requirement } = candidate;
  const installed = await rules.installed(name, folder, workspace);
  // The usual case needs no lockfile. An installation that its manifest rules out is stale, or another project's.
  const expected = wanted ?? /^[\d^~=<>!].*/.exec(requirement?.pin.range ?? '')?.[0];
  if (installed && (!expected || (await isWanted(installed, expected, rules)))) return installed;
  const lock = await rules.lock(folder, workspace);
  const recorded = requirement
    ? await recordedPin(requirement, lock, rules, workspace)
    : ((await siblingPackage(name, rules, workspace)) ?? lock?.(name));
  if (wanted || recorded?.refusal) return recorded ?? installed;
  return recorded?.version && recorded.version !== installed?.version ? recorded : (installed ?? recorded);
}

/** An activated Python environment may hold a package that merely shares the name. */
function undeclaredNote(
  { rules, requirement, name }: Candidate,
  { place }: Pin,
  target: NamedTarget,
): string[] {
  if (requirement || target.ecosystem || rules.ecosystem === 'npm' || place.kind === 'folder') return [];
  return [`${name} is the ${rules.service} package that is present here. For npm's, name npm:${name}.`];
}

/** Another version of what the workspace uses, from the same registry. */
function atVersion(use: Use, range: string): Use {
  const { name, place, version } = use.pin;
  if (place.kind === 'registry' || place.kind === 'installed') {
    const index = place.kind === 'registry' ? place.index : undefined;
    return { ...use, pinned: true, pin: { name, range, place: { kind: 'registry', index } } };
  }
  const source =
    place.kind === 'git' ? 'a git repository' : place.kind === 'archive' ? 'an archive' : 'a folder';
  throw new SkfError(
    `This workspace gets ${use.name}${version ? ` ${version}` : ''} from ${source}, so ${range} is not looked up in a registry.`,
    'Leave the version out, or name the folder or git URL that holds it.',
  );
}

/** Where projects disagree about the version: who uses this one, and a note about the others. */
async function rivalVersions({ rules, name, pin }: Use, target: NamedTarget, workspace: Workspace) {
  const declaring = [];
  for await (const one of declarations(rules.knownAs(name, pin.name), [rules], workspace))
    declaring.push(one);
  const users = new Map<string, string[]>();
  for (const candidate of declaring.length > 1 ? declaring : []) {
    // An exact target comes from the lockfile, so it is compared with the lockfile.
    const locked = target.wanted
      ? (await rules.lock(candidate.folder, workspace))?.(candidate.requirement)
      : undefined;
    const version = (locked ?? (await pinOf(candidate, undefined, workspace)))?.version;
    const project = projectAt(candidate.folder, workspace);
    if (version) users.set(version, [...(users.get(version) ?? []), ...(project ? [project] : [])]);
  }
  if (users.size < 2) return {};
  const others = [...users.keys()].filter((version) => version !== pin.version);
  const note = `This workspace also uses ${name} ${others.join(' and ')}. For that, name ${name}@${others[0]}.`;
  return { usedBy: users.get(pin.version ?? '')?.sort(), notes: target.wanted ? [] : [note] };
}

import type { EcosystemRules, Lock, Pin, Requirement } from './ecosystem';
import type { Workspace } from './workspace';

/** A project's dependencies, one for each normal name. A name in several sections is used at run time if any says so. */
export async function declaredIn(folder: string, rules: EcosystemRules, workspace: Workspace) {
  const declared = new Map<string, Requirement>();
  for (const requirement of (await rules.requirements(folder, workspace)) ?? []) {
    const name = rules.normalName(requirement.name);
    const first = declared.get(name);
    // A peer's range is a promise to others. What the project itself gets is in its other sections.
    if (!first) declared.set(name, requirement);
    else if (first.use === 'peer') declared.set(name, { ...requirement, use: 'peer' });
    else if (first.use === 'development') declared.set(name, { ...first, use: requirement.use });
  }
  return declared;
}

/** The workspace's own project that has this package name. */
export async function siblingPackage(
  name: string,
  rules: EcosystemRules,
  workspace: Workspace,
): Promise<Pin | undefined> {
  const folders = await workspace.once(`${rules.ecosystem} projects`, async () => {
    const byName = new Map<string, string>();
    for (const folder of workspace.projects.values()) {
      const own = await rules.packageName(folder);
      if (own) byName.set(rules.normalName(own), folder);
    }
    return byName;
  });
  const path = folders.get(rules.normalName(name));
  return path ? { name, place: { kind: 'folder', path } } : undefined;
}

/** What the tracked files say a requirement is: by the lockfile, as a sibling project, or as the manifest has it. */
export const recordedPin = async (
  requirement: Requirement,
  lock: Lock | undefined,
  rules: EcosystemRules,
  workspace: Workspace,
): Promise<Pin> =>
  lock?.(requirement) ??
  (['registry', 'sibling'].includes(requirement.pin.place.kind)
    ? await siblingPackage(requirement.pin.name, rules, workspace)
    : undefined) ??
  requirement.pin;

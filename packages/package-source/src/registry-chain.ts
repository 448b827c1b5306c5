import { SkfError } from '@skf/core/errors';
import type { EcosystemRules, Found } from './ecosystem';
import { ecosystems } from './ecosystems';
import { obtain } from './obtain';
import { unknownTarget, type NamedTarget } from './target';
import type { Workspace } from './workspace';

/** Asks npm, PyPI and crates.io in turn. Only "no such package" moves on, and never from a private registry. */
export async function fromRegistries(target: NamedTarget, workspace: Workspace): Promise<Found> {
  const { name, wanted } = target;
  const chain = ecosystems(target.ecosystem).filter((rules) => rules.isName(name));
  if (chain.length === 0) throw unknownTarget(name);
  const prefixed = (list: EcosystemRules[]) =>
    list.map(({ ecosystem }) => `${ecosystem}:${name}`).join(' or ');
  for (const [step, rules] of chain.entries()) {
    const found = await obtain({ name, range: wanted, place: { kind: 'registry' } }, rules, workspace);
    const others = chain.filter((other) => other !== rules);
    if (found && others.length > 0)
      found.notes.push(
        `${name} was found on ${rules.service}. For another registry, name ${prefixed(others)}.`,
      );
    if (found) return { ...found, name: rules.knownAs(name, found.name), pinned: wanted ? true : undefined };
    if (await rules.usesOwnRegistry(workspace)) {
      const untried = chain.slice(step + 1);
      throw new SkfError(
        `${name} was not found in the ${rules.service} registry that is set up here.`,
        untried.length > 0
          ? `The name may be private, so it was sent nowhere else. To go on, name ${prefixed(untried)}, or pass --language.`
          : 'Check the name, and your access to that registry.',
      );
    }
  }
  const { searchRepositories } = await import('./git/github');
  const candidates = name.startsWith('@') ? [] : await searchRepositories(name, workspace);
  const services = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(
    chain.map(({ service }) => service),
  );
  throw new SkfError(
    `${name} was not found in this workspace, nor on ${services}.`,
    candidates.length > 0
      ? ['Check the name. If it is one of these GitHub repositories, pass its URL:', ...candidates].join(
          '\n  ',
        )
      : 'Check the name and your access to it, or pass its git URL or folder.',
  );
}

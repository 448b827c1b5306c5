import type { Found, Pin } from '../ecosystem';
import type { Workspace } from '../workspace';
import { installedPackage } from './installed';
import { isNpmName } from './manifest';

export async function* npmDependency(
  name: string,
  parent: Found,
  workspace: Workspace,
): AsyncIterable<Pin | undefined> {
  if (!isNpmName(name)) return;
  const isFetched = parent.origin === 'registry' || parent.origin === 'git';
  if (!isFetched) yield installedPackage(name, parent.folder);
  if (!isFetched) yield installedPackage(name, workspace.root);
  yield parent.requirements.find((required) => required.name === name)?.pin;
  if (name === `@types/${parent.name}` && parent.origin === 'registry')
    yield { name, range: parent.version?.split('.')[0], place: { kind: 'registry' } };
}

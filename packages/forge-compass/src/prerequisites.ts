import type { BuildPath } from './build-paths';

/** The path's one flag, unless its programs all turn out to work. */
export async function prerequisiteFlag(root: string, { prerequisite, programs }: BuildPath) {
  if (!programs) return prerequisite && `⚠️ ${prerequisite}`;
  const { probe, versionIn } = await import('@skf/core/probe');
  const faults = await Promise.all(
    programs.map(async ({ label, command, leastMajor }) => {
      const probed = await probe(command, { root });
      if (probed.outcome === 'missing') return [label];
      if (probed.outcome !== 'works') return [`${label} (\`${command.join(' ')}\` ${probed.outcome})`];
      const version = versionIn(probed) ?? '0';
      return parseInt(version) < (leastMajor ?? 0) ? [`${label} (found ${version})`] : [];
    }),
  );
  const missing = faults.flat().join(', ');
  return missing && `⚠️ ${prerequisite} Missing here: ${missing}.`;
}

import { folderSetting, readConfig } from '@skf/core/config';
import type { FileChange } from '@skf/core/file-changes';
import type { ProbeOptions } from '@skf/core/probe';
import { exportSkills } from '@skf/skill-store/export-skills';
import { openStore } from '@skf/skill-store/settings';
import { namesIn } from '@skf/skill-store/stored-skills';
import { join } from 'node:path';
import { installCommandSkills } from './command-skills';
import { keptFolder, registration } from './registration';
import { readSidecar, sidecarChanges } from './sidecar';
import { tierChange, tierOf, type Tier } from './tier';
import { detectTools, type Detection } from './tools';

export interface Setup {
  tier: Tier;
  /** Set where tier_override chose the tier. */
  detectedTier?: Tier;
  /** Absent on a first run. */
  tierChange?: string;
  detections: Detection[];
  /** Where agents find the skills for skf's commands. */
  agentFolders: string[];
  /** What qmd may index. Empty below Deep, or where qmd does not work. */
  searchable: string[];
  warnings: string[];
  changes: FileChange[];
}

export async function planSetup(options: ProbeOptions & { agentSkills?: boolean }): Promise<Setup> {
  const { root, agentSkills = true } = options;
  const [detections, sidecar, store, config] = await Promise.all([
    detectTools(options),
    readSidecar(root),
    openStore(root),
    readConfig(root, { forge_data_folder: folderSetting('forge-data') }),
  ]);
  const working = detections.filter(({ outcome }) => outcome === 'works').map(({ tool }) => tool.key);
  const state = { working, tier: sidecar.override ?? tierOf(working) };
  const docs = namesIn(join(root, 'docs')).length > 0 ? ['docs'] : [];
  const exported = exportSkills(store);
  const commands = agentSkills ? installCommandSkills(store) : { changes: [], folders: [], warnings: [] };
  return {
    tier: state.tier,
    detectedTier: sidecar.override && tierOf(working),
    tierChange: sidecar.previous && tierChange(sidecar.previous, state),
    detections,
    agentFolders: commands.folders,
    searchable:
      state.tier === 'Deep' && working.includes('qmd') ? [store.folder, ...docs, 'forge-memory'] : [],
    warnings: [...sidecar.warnings, ...exported.warnings, ...commands.warnings],
    changes: [
      ...registration(store),
      ...sidecarChanges(root, sidecar, state),
      ...keptFolder(root, config.forge_data_folder),
      ...keptFolder(root, '.harnish/assets'),
      ...exported.changes,
      ...commands.changes,
    ],
  };
}

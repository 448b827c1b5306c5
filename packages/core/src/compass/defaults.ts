// Apart from settings.ts, so that the Nx plugin can name these without loading a validator.
export const pluginName = 'skf/plugin';
export const defaultTargetName = 'check-bearing';
export const workspaceProject = { name: 'skf-workspace', root: 'forge-memory' };
export const defaultCompass = 'forge-memory/compass.md';
export const reportFolder = 'tmp/check-bearing';

export const gates = ['conflict', 'drift', 'regression', 'never'] as const;
export type Gate = (typeof gates)[number];

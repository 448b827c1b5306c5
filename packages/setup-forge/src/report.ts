import { oneLine } from '@skf/core/safe-text';
import { template } from '@skf/core/template';
import source from './report.ejs';
import type { Setup } from './setup';
import { preferencesFile } from './sidecar';

const render = template<Setup & { preferencesFile: string }>(source, oneLine);

/** Says what works here. A tool that is not installed goes unmentioned. */
export const setupReport = (setup: Setup) => render({ ...setup, preferencesFile }).trimEnd();

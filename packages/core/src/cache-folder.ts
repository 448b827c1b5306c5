import envPaths from 'env-paths';
import { join, resolve } from 'node:path';

/** A folder in the user's cache, outside every workspace. `SKF_CACHE_DIR` moves it. */
export const cacheFolder = (name: string) =>
  join(resolve(process.env['SKF_CACHE_DIR'] || envPaths('skf', { suffix: '' }).cache), name);

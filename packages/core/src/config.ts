import { join, posix } from 'node:path';
import * as v from 'valibot';
import { megabyte, readText } from './text-file';

export const configFile = '_bmad/skf/config.yaml';

/** A folder inside the workspace. Skill Forge writes these with a literal `{project-root}/` in front. */
export const folderSetting = (fallback: string) =>
  v.nullish(
    v.pipe(
      v.string(),
      v.transform((folder) =>
        posix.normalize(folder.replaceAll('\\', '/').replace(/^\{project-root\}\//, '')).replace(/\/$/, ''),
      ),
      v.check((folder) => !/^(\.{0,2}(\/|$)|[a-z]:)/i.test(folder), 'Name a folder inside the workspace'),
    ),
    fallback,
  );

/** The workspace settings that a package declares for itself. Each entry needs a default, as the file is optional. */
export async function readConfig<Entries extends v.ObjectEntries>(
  root: string,
  entries: Entries,
): Promise<v.InferOutput<v.ObjectSchema<Entries, undefined>>> {
  const text = readText(join(root, configFile), megabyte);
  if (text === undefined) return v.parse(v.object(entries), {});
  const { parseYaml } = await import('./yaml-data');
  return parseYaml(text, v.object(entries), { file: configFile }).data;
}

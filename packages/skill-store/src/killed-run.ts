// A run writes each file as a draft beside its place, then renames them in. A killed run leaves some of each.
import type { FileChange } from '@skf/core/file-changes';
import { readText } from '@skf/core/text-file';
import { join, posix } from 'node:path';
import * as v from 'valibot';
import { metadataSchema, type Metadata } from './metadata';
import type { SkillStore } from './settings';
import { namesIn } from './stored-skills';

/** The changes that delete the drafts in these folders, or only the drafts of one file. */
export const leftoverDrafts = (store: SkillStore, folders: string[], file = ''): FileChange[] =>
  folders.flatMap((folder) =>
    namesIn(join(store.root, folder))
      .filter((name) => name.startsWith(`.${file}`) && name.endsWith('.skf-draft'))
      .map((name) => ({ path: posix.join(folder, name), content: null })),
  );

/** The digests of what killed runs meant to write, so that the files they did write are not taken for edits. */
export const draftedDigests = (store: SkillStore, folder: string): Metadata['files'][] =>
  leftoverDrafts(store, [folder], 'metadata.json').flatMap(({ path }) => {
    const draft = v.safeParse(
      v.pipe(v.string(), v.parseJson(), metadataSchema),
      readText(join(store.root, path)),
    );
    return draft.success ? [draft.output.files] : [];
  });

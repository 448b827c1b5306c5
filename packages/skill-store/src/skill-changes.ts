import { utcDate } from '@skf/core/dates';
import { SkfError } from '@skf/core/errors';
import type { FileChange } from '@skf/core/file-changes';
import { lineEndOf, readText, withLineEnd } from '@skf/core/text-file';
import { join } from 'node:path';
import { generatedDigest, manualBlocks, withManualBlocks } from './manual-text';
import type { Metadata } from './metadata';
import type { SkillStore } from './settings';
import { draftedDigests, leftoverDrafts } from './killed-run';
import { readSkill, type StoredSkill } from './stored-skills';

export interface SkillDraft {
  metadata: Omit<Metadata, 'files' | 'generated_date'>;
  /** Every file but SKILL.md and metadata.json, by its path in the skill. */
  files: Record<string, string>;
  /** SKILL.md, split where its date goes: the date changes only when something else does. */
  page: string[];
}

/** The files of these paths that exist, with LF line ends. */
function filesOnDisk(store: SkillStore, folder: string, paths: string[]) {
  return [...new Set(paths)].flatMap((path) => {
    const text = readText(join(store.root, folder, path), Infinity);
    if (text === undefined) return [];
    const file = `${folder}/${path}`;
    return [
      {
        path,
        file,
        text: withLineEnd(text, '\n'),
        lineEnd: lineEndOf(text),
        digest: generatedDigest(text, file),
      },
    ];
  });
}

/** The changes that store a draft. They keep MANUAL text, and are refused where they would lose any other edit. */
export function saveSkill(
  store: SkillStore,
  draft: SkillDraft,
  force = false,
): { skill: StoredSkill; changes: FileChange[] } {
  const { name } = draft.metadata;
  const folder = `${store.folder}/${name}`;
  const before = readSkill(store, name)?.metadata;

  const digests = Object.fromEntries(
    Object.entries(draft.files).map(([path, text]) => [path, generatedDigest(text, path)]),
  );
  const dated = (date: string) => {
    const text = draft.page.join(date);
    return {
      date,
      text,
      digests: { ...digests, 'SKILL.md': generatedDigest(text, 'SKILL.md') } as Metadata['files'],
    };
  };
  let made = dated(before?.generated_date ?? utcDate());
  if (before && JSON.stringify(made.digests) !== JSON.stringify(before.files)) made = dated(utcDate());
  const metadata: Metadata = { ...draft.metadata, generated_date: made.date, files: made.digests };
  // metadata.json comes last: until it is there, the folder does not count as a finished skill.
  const files: Record<string, string> = {
    ...draft.files,
    'SKILL.md': made.text,
    'metadata.json': `${JSON.stringify(metadata, null, 2)}\n`,
  };

  const ours = [made.digests, before?.files, ...draftedDigests(store, folder)];
  const paths = [files, ...ours].flatMap((known) => Object.keys(known ?? {}));
  const existing = filesOnDisk(store, folder, paths);
  const foreign = existing.filter(({ path, text, digest }) =>
    path === 'metadata.json' ? !before : text !== '' && !ours.some((known) => known?.[path] === digest),
  );
  if (foreign.length > 0 && !force) throw before ? editedError(foreign, 'overwrite') : notOursError(folder);

  const blocks = existing.flatMap(({ path, file, text }) =>
    path.endsWith('.md')
      ? manualBlocks(text, file).map((block) => ({ ...block, home: path in files ? path : 'SKILL.md' }))
      : [],
  );
  const onDisk = new Map(existing.map((file) => [file.path, file]));
  const written = Object.entries(files).map(([path, generated]) => {
    const text = withManualBlocks(
      generated,
      blocks.filter(({ home }) => home === path),
    );
    return {
      path: `${folder}/${path}`,
      content: onDisk.get(path)?.lineEnd === '\r\n' ? withLineEnd(text, '\r\n') : text,
    };
  });
  const outdated = existing.flatMap(({ path, file }) => (path in files ? [] : { path: file, content: null }));
  return {
    skill: { name, folder, metadata },
    changes: [...leftoverDrafts(store, [folder, `${folder}/references`]), ...written, ...outdated],
  };
}

/** The changes that delete what skf wrote of a skill. Files that the user added stay. */
export function removeSkill(
  store: SkillStore,
  { folder, metadata }: StoredSkill,
  force = false,
): FileChange[] {
  const existing = filesOnDisk(store, folder, Object.keys(metadata.files));
  const edited = existing.filter(({ path, digest }) => digest !== metadata.files[path]);
  if (edited.length > 0 && !force) throw editedError(edited, 'delete');
  const manual = existing.flatMap(({ file, text }) =>
    manualBlocks(text, file).filter(({ isEmpty }) => !isEmpty),
  );
  const keptFile = `${folder}/MANUAL.md`;
  const kept = [readText(join(store.root, keptFile))?.trimEnd() ?? [], manual.map(({ text }) => text)].flat();
  return [
    ...(manual.length > 0 ? [{ path: keptFile, content: `${kept.join('\n\n')}\n` }] : []),
    ...leftoverDrafts(store, [folder, `${folder}/references`]),
    ...[...existing.map(({ file }) => file).reverse(), `${folder}/metadata.json`].map((path) => ({
      path,
      content: null,
    })),
  ];
}

const editedError = (files: { file: string }[], verb: string) =>
  new SkfError(
    `${files
      .slice(0, 3)
      .map(({ file }) => file)
      .join(', ')}${files.length > 3 ? ' and more' : ''}: edited outside the MANUAL markers.`,
    `Move the edits between the markers to keep them, or pass --force to ${verb} them.`,
  );

const notOursError = (folder: string) =>
  new SkfError(
    `${folder} holds a skill that skf did not write.`,
    'Choose another folder with --name, or pass --force to overwrite it.',
  );

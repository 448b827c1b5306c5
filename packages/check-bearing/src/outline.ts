import type { OpenFile } from '@skf/code-reader/matching/open-file';
import { isManifest } from '@skf/code-reader/matching/read-source';
import type { Export, ModuleReference } from '@skf/code-reader/matching/source-file';
import { treeLimit } from '@skf/code-reader/matching/syntax-nodes';

/** What the cross-cutting findings need of a file once its text is gone. */
export interface Outline {
  lines: number;
  exports: Export[];
  modules: ModuleReference[];
}

export function outlineOf({ path, text, source, lineAt }: OpenFile): Outline {
  const isScript = source?.language === 'js' && !isManifest(path);
  return {
    lines: text === '' ? 0 : lineAt(text.length - 1),
    exports: source && (isScript || text.length <= treeLimit) ? source.exports() : [],
    modules: isScript ? source.modules().map(({ module, line }) => ({ module, line })) : [],
  };
}

/** A past decision, from any source. Its text is someone's own: pass it through safe-text. */
export interface Decision {
  title: string;
  body: string;
  tags: string[];
  /** YYYY-MM-DD, or empty where the source gives none that can be read. */
  date: string;
  /** From the workspace root. */
  file: string;
  line: number;
  /** Harnish records have one. */
  slug?: string;
}

export interface Recalled {
  decisions: Decision[];
  /** What could not be read, each with its file and line. */
  warnings: string[];
}

/** Limit on one file of decisions, in bytes. */
export const decisionFileLimit = 256 * 1024 * 1024;

/** Where a person finds the decision. */
export const decisionLink = ({ file, slug, line }: Pick<Decision, 'file' | 'slug' | 'line'>) =>
  slug ? `${file}#${slug}` : `${file}#L${line}`;

/** PowerShell's `>` writes UTF-16, which read as UTF-8 has a NUL beside each letter. */
export const isUtf16 = (text: string) => text.slice(0, 8).includes('\0');

import { blankOut } from './source-file';

/** A component file with everything but its scripts blanked out. Any other file is left as it is. */
export function scriptsOf(path: string, text: string): string {
  if (!/\.(vue|svelte|astro)$/.test(path)) return text;
  const scripts = text.matchAll(
    /^---\r?\n([^]*?)\n---|<script\b(?:"[^"]*"|[^>"])*>([^]*?)(?:<\/script>|$)/dg,
  );
  let from = 0;
  const markup = Array.from(scripts, ({ indices }) => {
    const [start = 0, end = 0] = indices?.[1] ?? indices?.[2] ?? [];
    const before = { start: from, end: start };
    from = end;
    return before;
  });
  return blankOut(text, [...markup, { start: from, end: text.length }]);
}

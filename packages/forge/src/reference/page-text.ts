import { decodeText, megabyte, withLineEnd } from '@skf/core/text-file';
import * as v from 'valibot';
import { GuideFault } from './snapshot';

/** A notebook carries its pictures, and one real guide is an 11 MB notebook. */
export const largestDownload = 16 * megabyte;
const largestText = megabyte;

const notebook = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    cells: v.array(v.object({ cell_type: v.string(), source: v.union([v.string(), v.array(v.string())]) })),
  }),
);

function notebookText(json: string): string {
  const { success, output } = v.safeParse(notebook, json);
  if (!success) throw new GuideFault('it is JSON, but no notebook');
  const cells = output.cells.filter((cell) => cell.cell_type === 'markdown');
  return cells.map(({ source }) => [source].flat().join('')).join('\n\n');
}

async function htmlText(html: string): Promise<string> {
  if (html.length > 4 * largestText) throw new GuideFault('its HTML is larger than the limit of 4 MB');
  const { NodeHtmlMarkdown } = await import('node-html-markdown');
  const unescaped: [RegExp, string] = [/(?!)/g, ''];
  return NodeHtmlMarkdown.translate(html, { ignore: ['nav', 'footer'], globalEscape: unescaped });
}

/** A Markdown page, a web page or a notebook, as Markdown. */
export async function pageText(bytes: Uint8Array): Promise<string> {
  const raw = decodeText(bytes);
  const isHtml = /^\s*<(?:!doctype|html|body|main|article|h1)\b/i.test(raw);
  const text = isHtml ? await htmlText(raw) : /^\s*\{/.test(raw) ? notebookText(raw) : raw;
  if (text.length > largestText) throw new GuideFault('its text is larger than the limit of 1 MB');
  return withLineEnd(text, '\n');
}

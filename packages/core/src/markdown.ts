import MarkdownIt from 'markdown-it';

/** A block of a Markdown document. Lines count from 1, and `endLine` is the block's last. */
export type Block = { line: number; endLine: number } & (
  | { type: 'heading'; level: number; text: string }
  /** `listDepth` is 0 outside lists. */
  | { type: 'paragraph'; text: string; listDepth: number; quoted: boolean }
  | { type: 'code'; language: string; info: string; text: string }
  | { type: 'row'; cells: string[]; header: boolean }
  | { type: 'html'; text: string }
);

let parser: InstanceType<typeof MarkdownIt> | undefined;

/** The document's blocks in order. Their text is left as written, inline markup included. */
export function markdownBlocks(markdown: string): Block[] {
  if (!parser) {
    parser = new MarkdownIt({ html: true });
    parser.core.ruler.enableOnly(['normalize', 'block']);
  }
  const tokens = parser.parse(markdown, {});
  const blocks: Block[] = [];
  const depth = { list_item: 0, blockquote: 0, thead: 0 };
  tokens.forEach((token, index) => {
    const container = token.type.replace(/_(open|close)$/, '');
    if (container in depth) depth[container as keyof typeof depth] += token.nesting;
    const [start = 0, endLine = 0] = token.map ?? [];
    const at = { line: start + 1, endLine };
    const text = tokens[index + 1]?.content ?? '';
    const last = blocks.at(-1);
    switch (token.type) {
      case 'heading_open':
        return blocks.push({ ...at, type: 'heading', level: Number(token.tag[1]), text });
      case 'paragraph_open':
        return blocks.push({
          ...at,
          type: 'paragraph',
          text,
          listDepth: depth.list_item,
          quoted: depth.blockquote > 0,
        });
      case 'fence':
      case 'code_block': {
        const info = token.info.trim();
        const language = /^[\w+#-]*/.exec(info)?.[0].toLowerCase() ?? '';
        return blocks.push({ ...at, type: 'code', language, info, text: token.content });
      }
      case 'html_block':
        return blocks.push({ ...at, type: 'html', text: token.content });
      case 'tr_open':
        return blocks.push({ ...at, type: 'row', cells: [], header: depth.thead > 0 });
      case 'th_open':
      case 'td_open':
        return last?.type === 'row' && last.cells.push(text);
    }
  });
  return blocks;
}

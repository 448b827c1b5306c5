import { markdownBlocks } from './markdown';

it('gives each block with its lines', () => {
  const text =
    '# Title\r\n\r\n- one `a`\r\n\r\n```TS title=x\r\ncode\r\n```\r\n\r\n| a | b |\r\n|---|---|\r\n| 1 | 2 |\r\n';
  expect(markdownBlocks(text)).toMatchObject([
    { type: 'heading', level: 1, text: 'Title', line: 1 },
    { type: 'paragraph', text: 'one `a`', listDepth: 1, line: 3 },
    { type: 'code', language: 'ts', text: 'code\n', line: 5, endLine: 7 },
    { type: 'row', cells: ['a', 'b'], header: true, line: 9 },
    { type: 'row', cells: ['1', '2'], header: false, line: 11 },
  ]);
});

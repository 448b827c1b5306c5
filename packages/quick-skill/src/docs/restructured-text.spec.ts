import { markdownBlocks } from '@skf/core/markdown';
import { restructuredTextAsMarkdown } from './restructured-text';

it('keeps headings, prose and each kind of code block', () => {
  const text = `=====
Title
=====

.. image:: badge.svg
   :target: elsewhere

Call :func:\`~shop.open\` or \`\`close\`\`, as the \`guide <https://example.invalid>\`_ says::

    shop.open()

Usage
-----

.. code-block:: python
   :linenos:

   if ready:
       shop.close()

>>> shop.total()
3
`;
  expect(
    markdownBlocks(restructuredTextAsMarkdown(text.replaceAll('\n', '\r\n'))).map((block) => block.text),
  ).toEqual([
    'Title',
    'Call `open` or `close`, as the guide says:',
    'shop.open()\n',
    'Usage',
    'if ready:\n    shop.close()\n',
    '>>> shop.total()\n3\n',
  ]);
});

import ejs from 'ejs';
import { plainText } from './safe-text';

/**
 * Compiles an ejs template on first use. The data is `it`. `<%= %>` writes a value as plain Markdown
 * text, unless another escape is given; `<%- %>` is for what safe-text has already made safe.
 */
export function template<Data extends object>(
  source: string,
  escape: (text: string) => string = plainText,
): (data: Data) => string {
  let compiled: ejs.TemplateFunction | undefined;
  const options = {
    strict: true,
    localsName: 'it',
    compileDebug: false,
    escape: (value: unknown) => escape(String(value ?? '')),
  };
  return (data) => (compiled ??= ejs.compile(source.replaceAll('\r\n', '\n'), options))(data);
}

import { inlineMarkdown } from './docstring';
import { stringLiteral } from './outline';
import { stringValue } from './signature';
import type { Definition, Statement } from './statements';

const firstText = new RegExp(`(?:[a-zA-Z]{0,2}(?:${stringLiteral})\\s*)+`, 'g');

/** The first sentence-like string among the arguments. One with `{placeholders}` would read as nonsense. */
function messageIn(call: string): string {
  const message = call.match(firstText)?.find((literal) => stringValue(literal).includes(' ')) ?? '';
  return /\{[\w.!()]*\}|%[sr]/.test(message) ? '' : inlineMarkdown(stringValue(message));
}

/** The deprecation warning that these statements raise. */
export function warningIn(statements: Statement[]): string | undefined {
  const warning = statements.find(
    (call) =>
      call.type === 'call' &&
      /(^|\.)warn$/.test(call.name) &&
      /Deprecat\w*\s*[,)(]|FutureWarning/.test(call.value),
  );
  return warning?.type === 'call' ? messageIn(warning.value) : undefined;
}

/** The warning that comes on every run, and not just for some arguments. */
export const certainWarning = (body: Statement[]) =>
  warningIn(body.filter(({ context }) => context.condition.length === 0));

export function deprecationOf({ decorators, body }: Definition): string | undefined {
  const decorator = decorators.find((code) =>
    /^@(\w+\.)*_?deprecated?(_func(tion)?|_method|_class)?(\(|\s|$)/.test(code),
  );
  if (decorator !== undefined) return messageIn(decorator);
  return body.length > 0 ? certainWarning(body) : undefined;
}

// Text from packages and users passes through here on its way into anything that skf writes.
// Agents act on what they load: Claude Code runs "!" before a backtick span, even inside a fence,
// fills in $ARGUMENTS and ${CLAUDE_*}, and follows @path imports.

const invisible = /[\p{Default_Ignorable_Code_Point}\p{Zl}\p{Zp}]|[^\P{Cc}\n\t]/gu;
const scriptLanguage = /^([cm]?[jt]sx?|javascript|typescript)$/;

/** For a terminal: no escape sequences and nothing invisible. */
export const terminalText = (text: string) => text.replace(invisible, '');

/** One line with nothing invisible, so that it cannot pose as a line of our own. */
export const oneLine = (text: string) => terminalText(text.replace(/[^\S\ufeff]+/g, ' ')).trim();

export const truncate = (text: string, length: number) =>
  text.length <= length
    ? text
    : `${text
        .slice(0, length - 1)
        .toWellFormed()
        .replace(/\ufffd$/, '')
        .trimEnd()}…`;

const unicodeEscape = (character: string) => `\\u{${character.codePointAt(0)?.toString(16)}}`;

/** Code with its directives broken up. In JavaScript the replacements are escapes of the same value. */
function inertCode(code: string, language: string): string {
  const isScript = scriptLanguage.test(language);
  let backticks = 0;
  return code
    .replace(/\r\n?/g, '\n')
    .replace(invisible, unicodeEscape)
    .replaceAll('$ARGUMENTS', () => (isScript ? '$\\u0041RGUMENTS' : '$ ARGUMENTS'))
    .replaceAll('${CLAUDE_', '${ CLAUDE_')
    .replaceAll('<!--', isScript ? '<\\x21--' : '<! --')
    .replace(/!?`!?(?!`)|!?`/g, (found) => {
      const closesTemplate = isScript && backticks++ % 2 === 1;
      return found.replace('!`', closesTemplate ? '\\x21`' : '! `');
    })
    .replaceAll('```!', '``` !');
}

const backticksAround = (text: string, least: number) =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));

/** Most signatures have none of this, and a large package has a hundred thousand of them. */
const needsCare = /[^ -~]|[`!]|\$(ARGUMENTS|\{CLAUDE_)| {2}|^ | $|^$/;

/** Inline code. Markdown drops the padding, so `bail!` reads as written and has no "!" before a backtick. */
export function codeSpan(code: string): string {
  if (!needsCare.test(code)) return `\`${code}\``;
  const text = inertCode(code.replace(/\s+/g, ' ').trim(), '');
  const ticks = backticksAround(text, 1);
  const padding = /^[`!]|[`!]$|^$/.test(text) ? ' ' : '';
  return ticks + padding + text + padding + ticks;
}

/** A fence that the text cannot close, with the text unchanged. Only for output that no agent loads. */
export function verbatimFence(text: string, language = ''): string {
  const ticks = backticksAround(text, 3);
  return `${ticks}${language.replace(/[^\w+#-]/g, '')}\n${text}\n${ticks}`;
}

export const codeBlock = (code: string, language = '') =>
  verbatimFence(inertCode(code.trimEnd(), language), language);

const escapeDirectives = (text: string) =>
  text
    .replace(/\$(?=ARGUMENTS|\{CLAUDE_)/g, '&#36;')
    .replace(/(?<![\w.])@(?! )/g, '&#64;')
    .replace(/!$|(?<=<)!(?=--)/g, '&#33;');

const escapeBlockStart = (line: string) => line.replace(/^(\d+)(?=[.)](?: |$))|^(?=[#>+=~|*_-])/, '$1\\');

/** One line of Markdown that shows exactly this text. */
export const plainText = (text: string) =>
  escapeBlockStart(
    escapeDirectives(oneLine(text).replace(/[\\`*[\]<|~]|&(?=#?\w+;)|(?<![a-z\d])_|_(?![a-z\d])/gi, '\\$&')),
  );

/** Markdown with each inline link as its text, and without images. */
export const withoutLinks = (markdown: string) =>
  markdown
    .replace(/!\[[^[\]]{0,300}\]\([^()]{0,500}\)/g, '')
    .replace(
      /(?<![\w\]])\[([^[\]]{0,300})\]\((?:[^()\s]|\([^()]{0,50}\)){0,500}(?: "[^"]{0,200}")?\)/g,
      '$1',
    );

/** One line of someone's Markdown. Code spans stay; links become their text; the rest cannot act. */
export function prose(markdown: string): string {
  const line = oneLine(markdown);
  const pieces = /(?<!`)(`{1,3})(?!`)(.{1,500}?)(?<!`)\1(?!`)|<!--.*?(?:-->|$)/g;
  const words = (text: string) =>
    escapeDirectives(text.replace(/\\(?=[`<]|$)/g, '').replace(/[\\`<]|\](?=[(:])/g, '\\$&'));
  const unlinked = withoutLinks(line);
  let safe = '';
  let from = 0;
  for (const piece of unlinked.matchAll(pieces)) {
    // A comment becomes a space, so that the text around it cannot join into a directive.
    safe += words(unlinked.slice(from, piece.index)) + (piece[2] ? codeSpan(piece[2]) : ' ');
    from = piece.index + piece[0].length;
  }
  safe = (safe + words(unlinked.slice(from))).trim().replace(/&#33;$/, '!');
  return /^[*_]{1,2}\w/.test(safe) ? safe : escapeBlockStart(safe);
}

/** Markdown from the functions above, fit for a table: a pipe ends a cell even inside a code span. */
export const tableCell = (markdown: string) => markdown.replace(/(?<!\\)\|/g, '\\|');

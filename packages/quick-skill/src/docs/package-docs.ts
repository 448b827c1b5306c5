// What a package says about itself: its README, the guides it ships, and the examples in its doc comments.
import type { Declaration } from '@skf/code-reader/api';
import { markdownBlocks, type Block } from '@skf/core/markdown';
import { withoutLinks } from '@skf/core/safe-text';
import { megabyte, readText } from '@skf/core/text-file';
import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { exportedDeclarations } from '../api/declarations';
import type { Dialect, ExampleImport } from '../dialects/dialect';
import type { Library } from '../extract';
import { restructuredTextAsMarkdown } from './restructured-text';

export interface Example {
  title: string;
  /** The headings above it, outermost first. */
  headings: string[];
  /** The sentence that leads into it. */
  lead?: string;
  code: string;
  language: string;
  imports: ExampleImport[];
  from: 'readme' | 'guide' | 'comment';
  /** The declaration whose doc comment holds it. */
  owner?: Declaration;
  /** The name that it documents. Using that name says nothing about its importance. */
  subject?: string;
}

export interface PackageDocs {
  /** The README's opening paragraphs. */
  introduction: string[];
  examples: Example[];
  /** Code spans in the README's prose and headings, and in the summaries of the main module. */
  inlineCode: { code: string; from: 'inline' | 'comment' }[];
}

/** Only the start of a longer text is read: what matters most comes first. */
const limits = { readme: 200_000, guides: 100_000, comments: 150_000, example: 8000, comment: 1500 };

/** Sections about working on the package, or about its past, rather than about using it. */
const offTopic =
  /\b(contribut\w*|develop(ing|ment)|licen[sc]e|benchmarks?|sponsors?|change ?log|history|release notes|what's new|migrat\w*|upgrad\w*|breaking|deprecat\w*|running (the )?tests|v?\d+\.\d+\.\d+)\b/i;

export function readDocs({ source, modules, dialect }: Library): PackageDocs {
  const { text = '', format } = source.readme ?? {};
  const start = text.slice(0, limits.readme);
  const readme = onTopic(markdownBlocks(format === 'rst' ? restructuredTextAsMarkdown(start) : start));
  const guides = dialect ? guideTexts(source.root).map((guide) => onTopic(markdownBlocks(guide))) : [];
  return {
    introduction: introductionOf(readme),
    inlineCode: [
      ...readme.flatMap((block) => (block.type === 'code' ? [] : codeSpans(textOf(block), 'inline'))),
      ...(modules[0]?.exports ?? []).flatMap(({ declaration }) =>
        codeSpans(declaration.summary ?? '', 'comment'),
      ),
    ],
    examples: [
      ...examplesIn(readme, 'readme', dialect),
      ...(dialect ? commentExamples(modules, dialect) : []),
      ...guides.flatMap((guide) => examplesIn(guide, 'guide', dialect)),
    ],
  };
}

const codeSpans = <const From>(text: string, from: From) =>
  [...text.matchAll(/`([^`]{1,80})`/g)].map(([, code = '']) => ({ code, from }));

const textOf = (block: Block) => (block.type === 'row' ? block.cells.join(' ') : block.text);

function onTopic(blocks: Block[]): Block[] {
  let skippedLevel = Infinity;
  return blocks.filter((block, index) => {
    if (block.type === 'heading' && block.level <= skippedLevel) {
      skippedLevel = index > 0 && block.level > 1 && offTopic.test(block.text) ? block.level : Infinity;
    }
    return skippedLevel === Infinity;
  });
}

/** Without images, badges, tags and link targets. */
const wordsOf = (markdown: string) =>
  withoutLinks(markdown.slice(0, 3000))
    .replace(/!\[[^[\]]*\](\[[^[\]]*\])?/g, '')
    .replace(/(?<![\w\]])\[([^[\]]*)\](\[[^[\]]*\]|\([^()]*\))/g, '$1')
    .replace(/\[(`[^`]+`)\]/g, '$1')
    .replace(/(`[^`]*`)|<\/?[a-z][^<>]*>/gi, '$1')
    .trim();

function introductionOf(blocks: Block[]): string[] {
  const firstCode = blocks.findIndex((block) => block.type === 'code');
  return blocks
    .slice(0, 40)
    .flatMap((block, index) =>
      block.type === 'paragraph' &&
      block.listDepth === 0 &&
      (firstCode < 0 || index < firstCode || !/:$/.test(block.text))
        ? wordsOf(block.text)
        : [],
    )
    .filter(
      (text) =>
        text.split(/\s+/).length >= 6 &&
        /[.!]\W{0,3}$/.test(text) &&
        !/\b(sponsor|donat|released|is out|install|npm|pip|read the doc|documentation|discord|translat|licen[sc]e)|https?:|^\[!/i.test(
          text,
        ),
    )
    .slice(0, 2);
}

/** A long run of white space would make the dialects' patterns backtrack. */
const importsIn = (code: string, dialect?: Dialect) =>
  dialect?.importsOf(code.replace(/\s{2,}/g, (run) => (run.includes('\n') ? '\n' : ' '))) ?? [];

function examplesIn(blocks: Block[], from: Example['from'], dialect?: Dialect): Example[] {
  const above: { level: number; text: string }[] = [];
  return blocks.flatMap((block, index) => {
    if (block.type === 'heading') {
      while ((above.at(-1)?.level ?? 0) >= block.level) above.pop();
      above.push({ level: block.level, text: wordsOf(block.text) });
    }
    if (
      block.type !== 'code' ||
      block.text.length > limits.example ||
      /compile_fail|should_panic/.test(block.info)
    )
      return [];
    const imports = importsIn(block.text, dialect);
    const isUnlabelledCode =
      !block.language &&
      (imports.length > 0 || /^>>> |^\s*(const|let|var) |[\w)]\.\w+\(.*\);?$/m.test(block.text));
    if (dialect && !dialect.exampleFences.test(block.language) && !isUnlabelledCode) return [];
    const previous = blocks[index - 1];
    const lead =
      previous?.type === 'paragraph' && previous.listDepth === 0 ? wordsOf(previous.text) : undefined;
    const headings = above.map(({ text }) => text).filter((text) => text && !/contents/i.test(text));
    return {
      title: headings.findLast((text) => !/install/i.test(text)) ?? 'Example',
      headings,
      lead,
      code: block.text,
      language: block.language || (dialect?.fence ?? ''),
      imports,
      from,
    };
  });
}

/** The main module's own examples count as a README: for a crate they often are the real one. */
function commentExamples(modules: Library['modules'], dialect: Dialect): Example[] {
  const example = (code: string, title: string, from: Example['from']): Example => ({
    title,
    headings: [],
    code,
    from,
    language: dialect.fence,
    imports: importsIn(code, dialect),
  });
  const found = (modules[0]?.examples ?? []).map((code) =>
    example(code, 'From the package documentation', 'readme'),
  );
  const owners = [...exportedDeclarations(modules)];
  // Where there are too many to read, those of the exports themselves come before those of their members.
  const documented = [
    ...owners.map((owner) => ({ owner, subject: owner })),
    ...owners.flatMap((owner) =>
      (owner.members ?? []).flatMap((subject) => (subject.examples ? { owner, subject } : [])),
    ),
  ];
  let room = limits.comments;
  for (const { owner, subject } of documented) {
    const title = subject === owner ? owner.name : owner.name + dialect.separator + subject.name;
    for (const code of subject.deprecated === undefined ? (subject.examples ?? []).slice(0, 2) : []) {
      if (code.length > limits.comment) continue;
      if ((room -= code.length) < 0) return found;
      found.push({ ...example(code, title, 'comment'), owner, subject: subject.name });
    }
  }
  return found;
}

/** Markdown in the package's docs folder. Links are not followed, as they may lead out of the package. */
function guideTexts(root: string): string[] {
  const texts: string[] = [];
  let room = limits.guides;
  const folders = ['docs', 'doc']
    .map((name) => join(root, name))
    .filter((folder) => lstatSync(folder, { throwIfNoEntry: false })?.isDirectory());
  for (const folder of folders) {
    for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) =>
      a.name < b.name ? -1 : 1,
    )) {
      const path = join(folder, entry.name);
      if (entry.isDirectory() && folders.length < 20) folders.push(path);
      if (
        room <= 0 ||
        !entry.isFile() ||
        !/\.mdx?$/i.test(entry.name) ||
        offTopic.test(entry.name.replace(/_|(?<=[a-z])(?=[A-Z])/g, ' ')) ||
        lstatSync(path).size > megabyte
      )
        continue;
      const text = (readText(path) ?? '').slice(0, room);
      room -= text.length;
      texts.push(text);
    }
  }
  return texts;
}

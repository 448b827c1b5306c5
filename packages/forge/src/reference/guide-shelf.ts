// Finds a guide's pages, and lets through only those that can be shown to be current.
import { dayMs } from '@skf/core/dates';
import { errorMessage, SkfError, withoutCredentials } from '@skf/core/errors';
import { readBytes } from '@skf/core/text-file';
import { statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { largestDownload, pageText } from './page-text';
import { frontmatter, GuideFault, snapshot, type GuideSnapshot, type StalenessRecord } from './snapshot';
import { webPage, type WebOptions, type WebPage } from './web-page';

export interface ShelfOptions extends WebOptions {
  /** A URL or an absolute path, in place of the adapter's own address. */
  reference?: string;
  maxAgeDays: number;
}

export const isUrl = (address: string) => /^https?:\/\//i.test(address);

/** A query string or a password may be a secret, and the address is printed and stored. */
const shown = (address: string) =>
  isUrl(address) ? withoutCredentials(address).replace(/[?#].*/, '') : address;

const isFolder = (address: string) =>
  isUrl(address) ? shown(address).endsWith('/') : statSync(address, { throwIfNoEntry: false })?.isDirectory();

const beside = (address: string, name: string) =>
  isUrl(address) ? new URL(name, address).href : join(isFolder(address) ? address : dirname(address), name);

/** The date and version that a page gives for itself. */
function ownStamp(text: string): Pick<StalenessRecord, 'visible_updated_at' | 'version'> {
  const version = /^\s*version: *["']?([\w.-]+)/m.exec(frontmatter.exec(text)?.[0] ?? '')?.[1] ?? null;
  const stamp =
    /^[*_> ]*(?:last[ _-]?)?(?:updated|modified)(?:[ _](?:at|on))?[*_:"' ]+([\w ,-]{6,20}?\d)(?:T[\d:.Z+-]*)?[*_"'. ]*$/im;
  const time = Date.parse(`${stamp.exec(text)?.[1]?.replace(/(?<=\d)(st|nd|rd|th)/, '')} UTC`);
  return { version, visible_updated_at: Number.isNaN(time) ? null : new Date(time).toISOString() };
}

export class GuideShelf {
  private readonly pages = new Map<string, Promise<GuideSnapshot | undefined>>();

  constructor(readonly options: ShelfOptions) {}

  /**
   * The pages of the guide at the person's reference, or else at `home`. Either may be the folder, or any
   * one of its pages. The first name is the main page, which must exist; the others are looked for beside it.
   */
  async open(home: string, [main = '', ...others]: string[]): Promise<GuideSnapshot[]> {
    const address = this.options.reference ?? home;
    const other = others.find((name) => basename(name) === basename(shown(address)));
    const up = '../'.repeat((other ?? '').split('/').length - 1);
    const mainAddress = isFolder(address) || other ? beside(address, up + main) : address;
    const pages = await Promise.all(
      [mainAddress, ...others.map((name) => beside(mainAddress, name))].map((each) => this.read(each)),
    );
    if (!pages[0]) throw new GuideFault(`${shown(mainAddress)} does not exist`);
    return pages.filter((page) => page !== undefined);
  }

  readBeside({ record }: GuideSnapshot, name: string): Promise<GuideSnapshot | undefined> {
    return this.read(beside(record.url, name));
  }

  /** The page, or undefined where there is none. */
  read(address: string): Promise<GuideSnapshot | undefined> {
    const page =
      this.pages.get(address) ??
      (isUrl(address) ? this.readWeb(address) : this.readFile(address)).catch((error: unknown) => {
        const cause =
          error instanceof SkfError ? error.problem.replace(/(?: \(http\S*\))?\.$/, '') : errorMessage(error);
        throw new GuideFault(`${shown(address)}: ${cause.replace(/\?\S+/g, '')}`);
      });
    this.pages.set(address, page);
    return page;
  }

  private async readFile(path: string): Promise<GuideSnapshot | undefined> {
    const stats = statSync(path, { throwIfNoEntry: false });
    const bytes = stats?.isFile() && readBytes(path, largestDownload);
    if (!stats || !bytes) return undefined;
    const text = await pageText(bytes);
    const { version, visible_updated_at } = ownStamp(text);
    const updated = visible_updated_at ?? stats.mtime.toISOString();
    const freshness = version
      ? `version ${version}`
      : this.recent(updated, visible_updated_at ? 'dated' : 'modified');
    return this.record(path, text, Date.now(), { version, visible_updated_at: updated, freshness });
  }

  private async readWeb(url: string): Promise<GuideSnapshot | undefined> {
    // Documentation sites serve the Markdown of a page at its address plus ".md".
    const twin =
      /\/[\w-]+$/.test(new URL(url).pathname) &&
      !/[?#]/.test(url) &&
      (await webPage(`${url}.md`, this.options).catch(() => undefined));
    const page = twin && twin.text !== null ? twin : await webPage(url, this.options);
    if (page.text === null) return undefined;
    const stamp = ownStamp(page.text);
    const freshness = stamp.visible_updated_at
      ? this.recent(stamp.visible_updated_at, 'dated')
      : stamp.version
        ? `version ${stamp.version}`
        : await this.confirmedByServer(url, page);
    return this.record(url, page.text, page.checkedAt, { ...stamp, freshness });
  }

  private recent(date: string, verb: string): string {
    const { maxAgeDays } = this.options;
    const said = `${verb} ${date.slice(0, 10)}`;
    if (Date.now() - Date.parse(date) <= maxAgeDays * dayMs) return said;
    throw new GuideFault(`it was ${said}, more than ${maxAgeDays} days ago`);
  }

  private async confirmedByServer(url: string, { etag, lastModified }: WebPage): Promise<string> {
    if (etag ?? lastModified) return `confirmed by the server (${etag ? 'ETag' : 'Last-Modified'})`;
    const index = await webPage(new URL('/llms.txt', url).href, this.options).catch(() => undefined);
    if (index?.text?.includes(new URL(url).pathname.replace(/\.md$/, ''))) return 'listed in the docs index';
    throw new GuideFault('no date, version, HTTP validator or docs index shows that it is current');
  }

  private record(address: string, text: string, retrieved: number, record: Partial<StalenessRecord>) {
    return snapshot(`${isUrl(address) ? 'web' : 'file'}:${shown(address)}`, text, {
      url: shown(address),
      retrieved_at: new Date(retrieved).toISOString(),
      canonicality_score: this.options.reference ? 0.5 : 1,
      ...record,
    });
  }
}

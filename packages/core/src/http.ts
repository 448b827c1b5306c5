import type { FetchOptions } from 'make-fetch-happen';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode, errorMessage, SkfError } from './errors';
import { megabyte } from './text-file';

export interface HttpRequest {
  /** What to call the other side in an error, such as "PyPI". */
  service: string;
  headers?: Record<string, string>;
  /** For the whole exchange, retries and body included. */
  timeoutMs?: number;
  maxBytes?: number;
  retries?: number;
}

export interface HttpReply {
  /** After redirects. */
  url: string;
  /** Below 400, or 404 or 410: any other answer is thrown. */
  status: number;
  header(name: string): string | undefined;
  body: Buffer;
}

/** One try at an exchange. It fails with a `statusCode` and `headers`, as npm's client does, or with any error. */
type Attempt<Result> = (line: {
  signal: AbortSignal;
  read(body: AsyncIterable<unknown>): Promise<Buffer>;
}) => Promise<Result>;

interface Refusal {
  statusCode?: number;
  headers?: Record<string, string[] | undefined>;
}

export const userAgent = 'skf (Nx plugin that writes agent skills)';

/** How long a service may stay silent. */
export const patienceMs = () => Math.max(0, Number(process.env['SKF_NETWORK_TIMEOUT'])) * 1000 || 20_000;

const longestPauseMs = 10_000;

export const isAbsent = (status: number | undefined) => status === 404 || status === 410;

/** A bounded GET that honours the proxy variables. A user and password in the URL are sent as Basic credentials. */
export async function httpGet(url: string, request: HttpRequest): Promise<HttpReply> {
  const { default: fetch } = await import('make-fetch-happen');
  return withinLimits(url, request, async ({ signal, read }) => {
    const address = new URL(url);
    const headers: Record<string, string> = { 'user-agent': userAgent };
    if (address.username || address.password) {
      const login = decodeURIComponent(`${address.username}:${address.password}`);
      headers['authorization'] = `Basic ${Buffer.from(login).toString('base64')}`;
      address.username = address.password = '';
    }
    const options = { headers: { ...headers, ...request.headers }, retry: false, signal };
    const response = await fetch(address.href, options as FetchOptions);
    const body = await read(response.body);
    const { status } = response;
    if (status >= 400 && !isAbsent(status))
      throw Object.assign(new Error(), { statusCode: status, headers: response.headers.raw() });
    return { url: response.url, status, header: (name) => response.headers.get(name) ?? undefined, body };
  });
}

/** Gives any HTTP client our limits of time, size and retries, and our errors. */
export async function withinLimits<Result>(
  url: string,
  { service, timeoutMs = 60_000, maxBytes = 64 * megabyte, retries = 2 }: HttpRequest,
  attempt: Attempt<Result>,
): Promise<Result> {
  // A password with a slash in it spoils a URL, and could then not be told from the rest.
  const shown = URL.canParse(url) ? url.replace(/[?#].*/, '') : 'its address is malformed';
  const failed = (cause: string, nextStep = 'Check the address and your network or proxy, then try again.') =>
    new SkfError(`${service} ${cause} (${shown}).`, nextStep);
  const hangUp = new AbortController();
  const stopped = new Promise<never>(
    (_, reject) => (hangUp.signal.onabort = () => reject(hangUp.signal.reason)),
  );
  const [deadline, silence] = [timeoutMs, patienceMs()].map((ms) =>
    setTimeout(() => hangUp.abort(failed(`did not answer within ${ms / 1000} s`)), ms),
  );
  const read = async (body: AsyncIterable<unknown>) => {
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of body as AsyncIterable<Buffer>) {
      silence?.refresh();
      if ((size += chunk.length) > maxBytes)
        hangUp.abort(
          failed(`sent more than the limit of ${maxBytes / megabyte} MB`, 'Use a smaller source.'),
        );
      else chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  };
  const tryUntilDone = async (tries: number): Promise<Result> => {
    try {
      return await attempt({ signal: hangUp.signal, read });
    } catch (error) {
      if (error instanceof SkfError) throw error;
      const { statusCode, headers } = error as Refusal;
      const asked = pauseAskedFor(headers?.['retry-after']?.[0]);
      if (tries > retries || asked > longestPauseMs || !isPassing(statusCode, error)) {
        if (!statusCode) throw failed(`could not be read: ${errorMessage(error).replace(/\?\S+/g, '')}`);
        throw failed(`answered HTTP ${statusCode}`, adviceFor(statusCode, asked));
      }
      silence?.refresh();
      await sleep(Math.max(asked, 500 * tries), undefined, { signal: hangUp.signal });
      silence?.refresh();
      return tryUntilDone(tries + 1);
    }
  };
  try {
    return await Promise.race([stopped, tryUntilDone(1)]);
  } finally {
    clearTimeout(deadline);
    clearTimeout(silence);
  }
}

const isPassing = (status: number | undefined, error: unknown) =>
  status
    ? status === 408 || status === 429 || status >= 500
    : /^(ECONNRESET|EPIPE|ETIMEDOUT)$/.test(errorCode(error) ?? '');

/** Retry-After holds seconds or a date. */
const pauseAskedFor = (header = '0') => Number(header) * 1000 || Date.parse(header) - Date.now() || 0;

function adviceFor(status: number, pauseMs: number): string | undefined {
  if (pauseMs > 0) return `It asks for a pause: try again in ${Math.ceil(pauseMs / 1000)} s.`;
  if (status === 401 || status === 403) return 'Check your credentials for it, then try again.';
  return status === 429 || status >= 500 ? 'Try again later.' : undefined;
}

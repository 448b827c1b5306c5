import fetch from 'make-fetch-happen';
import { errorMessage, SkfError } from './errors';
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

/** A bounded GET that honours the proxy variables. Import it lazily: the client takes 50 ms to load. */
export async function httpGet(url: string, request: HttpRequest): Promise<HttpReply> {
  const { service, headers, timeoutMs = 30_000, maxBytes = 64 * megabyte, retries = 2 } = request;
  const deadline = AbortSignal.timeout(timeoutMs);
  const hangUp = new AbortController();
  const failed = (cause: string) =>
    new SkfError(
      `${service} ${cause} (${url.split('?')[0]}).`,
      'Check the address and your network or proxy, then try again.',
    );
  try {
    const response = await fetch(url, {
      headers: { 'user-agent': 'skf (Nx plugin)', ...headers },
      retry: { retries, minTimeout: 1000 },
      signal: AbortSignal.any([deadline, hangUp.signal]),
    } as fetch.FetchOptions);
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of response.body as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > maxBytes) throw failed(`sent more than the limit of ${maxBytes / megabyte} MB`);
      chunks.push(chunk);
    }
    const body = Buffer.concat(chunks);
    const { status } = response;
    if (status >= 400 && status !== 404 && status !== 410) throw failed(`answered HTTP ${status}`);
    return { url: response.url, status, header: (name) => response.headers.get(name) ?? undefined, body };
  } catch (error) {
    hangUp.abort();
    if (error instanceof SkfError) throw error;
    if (deadline.aborted) throw failed(`did not answer within ${timeoutMs / 1000} s`);
    throw failed(`could not be read: ${errorMessage(error)}`);
  }
}

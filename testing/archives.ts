import { zipSync } from 'fflate';
import { gzipSync } from 'node:zlib';
import { Header, type HeaderData } from 'tar';

/** Contents by path. An object is written as JSON. */
export type Contents = Record<string, string | object>;

const bytesOf = (content: string | object) =>
  Buffer.from(typeof content === 'string' ? content : JSON.stringify(content));

/** A gzipped tarball with its files under `top`. `odd` entries are added with no content, exactly as given. */
export function tarball(top: string, contents: Contents, odd: HeaderData[] = []): Buffer {
  const entry = (data: HeaderData, body = Buffer.alloc(0)) => {
    const header = Buffer.alloc(512);
    new Header({ type: 'File', mode: 0o644, mtime: new Date(0), size: body.length, ...data }).encode(header);
    return [header, body, Buffer.alloc(-body.length & 511)];
  };
  const files = Object.entries(contents).map(([path, content]) =>
    entry({ path: `${top}/${path}` }, bytesOf(content)),
  );
  return gzipSync(
    Buffer.concat([...files.flat(), ...odd.flatMap((data) => entry(data)), Buffer.alloc(1024)]),
  );
}

export function zip(contents: Contents): Buffer {
  const files = Object.entries(contents).map(([path, content]) => [path, Uint8Array.from(bytesOf(content))]);
  return Buffer.from(zipSync(Object.fromEntries(files), { mtime: '2020-01-02' }));
}

import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

/** A private package registry on loopback, which serves `files` to whoever has the token. */
export async function startRegistry(
  token: string | null,
  files: (url: string) => Record<string, string | Buffer>,
) {
  let served: Record<string, string | Buffer> = {};
  const server = createServer((request, response) => {
    const body = served[request.url];
    const isAllowed = token === null || request.headers.authorization?.endsWith(token);
    response
      .writeHead(!isAllowed ? 401 : body === undefined ? 404 : 200)
      .end(isAllowed ? body : '');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  server.unref();
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  served = files(url);
  return { url, close: () => server.close().closeAllConnections() };
}

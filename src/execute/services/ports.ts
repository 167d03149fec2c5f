import { once, setMaxListeners } from 'node:events';
import net from 'node:net';

/** Whether a server listens there. The connection is ended in order, since a reset can crash one. */
export async function answers(port: number, host: string): Promise<boolean> {
  const socket = net.connect(port, host);
  const [connected] = await Promise.allSettled([once(socket, 'connect')]);
  socket.on('error', () => undefined);
  socket.resume().unref().end();
  return connected.status === 'fulfilled';
}

/** Whether a server has this port. No connection is made, so that server never learns of it. */
export async function isTaken(port: number): Promise<boolean> {
  // On macOS, a port that is taken on every address can still be had on one.
  for (const host of ['127.0.0.1', '::1', '0.0.0.0']) {
    const server = net.createServer().listen(port, host);
    const [bound] = await Promise.allSettled([once(server, 'listening')]);
    if (bound.status === 'fulfilled') await once(server.close(), 'close');
    else if ((bound.reason as NodeJS.ErrnoException).code === 'EADDRINUSE') return true;
  }
  return false;
}

/** Passes each connection to a socket in the sandbox on to the host's port, until `signal`. */
export function relay(listener: net.Server, port: number, signal: AbortSignal): void {
  setMaxListeners(0, signal);
  signal.addEventListener('abort', () => listener.close());
  listener.on('connection', (inner) => {
    const outer = net.connect({
      port,
      host: 'localhost',
      allowHalfOpen: true,
      noDelay: true,
      signal,
    });
    inner.allowHalfOpen = true;
    inner.setNoDelay().pipe(outer).pipe(inner);
    inner.on('error', () => outer.destroy());
    outer.on('error', () => inner.destroy());
  });
}

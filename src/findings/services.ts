import { truncate } from '../lib/text.js';
import { define, maintainer } from './entry.js';
import { theCheck } from './runs.js';

/** Why a check's command was never started. */
export interface ServiceFault {
  readonly service: string;
  readonly why:
    'missing' | 'ended' | 'slow' | 'port_taken' | 'host_has_one' | 'low_port' | 'not_listening';
  readonly port: number;
  readonly seconds?: number;
  /** The command that installs a preset's server on this machine. */
  readonly install?: string;
}

type Facts = ServiceFault & { readonly check: string };

function causeOf({ service, why, port, seconds = 0 }: Facts): string {
  const name = `the service "${truncate(service, 60)}"`;
  return {
    missing: `the program of ${name} is not installed`,
    ended: `${name} ended before it was up`,
    slow: `${name} was not up after ${seconds} s`,
    port_taken: `another program has port ${port}, which ${name} needs`,
    host_has_one: `this machine has a server of its own on port ${port}, which the tests could take for ${name}`,
    low_port: `only root can listen on port ${port} in the sandbox, and ${name} refuses to run as root`,
    not_listening: `no server of this machine listens on port ${port}`,
  }[why];
}

function remedyFor({ why, install, port }: Facts): string {
  const reinstall = install ? `; \`${install}\` installs the server` : '';
  return {
    missing: install ? `install it with \`${install}\`` : 'install it where the checks run',
    ended: `read the service's log, which is the check's output${reinstall}`,
    slow: 'see that the service listens on 127.0.0.1:{port}, or raise its "timeout_secs"',
    port_taken: 'stop that program, or take "port" out of the service, which then gets a free one',
    host_has_one: `run the check in a sandbox and without "network", or stop that server; if no test names port ${port}, give the service another "port"`,
    low_port: 'move that server to a port above 1023',
    not_listening: `start that server, or take ${port} out of the check's "ports"`,
  }[why];
}

export const SERVICES = {
  service_unavailable: define<Facts>({
    verdict: 'unverified',
    traits: ['transient'],
    says: (f) => `${theCheck(f)} could not start, since ${causeOf(f)}`,
    next: (f) => maintainer(remedyFor(f)),
    doc: "A service's program is missing, its server does not come up, the tests could reach the machine's own server in its place, or nothing listens on one of a check's `ports`.",
  }),
};

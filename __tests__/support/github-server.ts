import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import { type AddressInfo, createServer as createSocketServer, type Server } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { strFromU8, unzipSync } from 'fflate';

export const TOKEN = 'ghs_workflowTokenOfTheTests0123456789';
export const WORKFLOW_BOT = 'github-actions[bot]';

const base64url = (value: object) => Buffer.from(JSON.stringify(value)).toString('base64url');
export const RUNTIME_TOKEN = `${base64url({ alg: 'none' })}.${base64url({ scp: 'Actions.Results:run-1:job-1' })}.unsigned`;

const ARTIFACTS = '/twirp/github.actions.results.api.v1.ArtifactService';

/** A Buffer is sent as it is, and any other body as JSON. */
export type Answer = [status: number, body?: unknown, headers?: Record<string, string>];

type Handler = (url: URL, request: IncomingMessage, body: Buffer) => Answer | undefined;

interface Comment {
  id: number;
  body: string;
  user: { login: string; type: string };
  created_at: string;
  updated_at: string;
}

/** GitHub's pull request API and artifact service on a loopback port, for `acme/shop` and its pull request 7. */
export class GitHubServer {
  readonly comments: Comment[] = [];
  readonly artifacts: { id: number; name: string; zip: Buffer }[] = [];
  readonly reviews: object[] = [];
  /** `METHOD /path`, in order. */
  readonly requests: string[] = [];
  /** Whom the token belongs to. */
  login = WORKFLOW_BOT;
  /** The pull request's current head. While it is null, the pull request is not found. */
  head: string | null = null;
  /** By login. Everyone else can read. */
  readonly permissions: Record<string, string> = {};

  readonly #routes: { pattern: RegExp; handler: Handler }[] = [];
  readonly #doors: Server[] = [];
  readonly #blocks = new Map<string, Buffer>();
  readonly #blobs = new Map<string, Buffer>();
  readonly #server = createServer(async (request, response) => {
    const [status, body, headers] = this.#answer(request, await buffer(request));
    const isJson = body && !Buffer.isBuffer(body);
    response.writeHead(status, {
      ...(isJson ? { 'content-type': 'application/json' } : {}),
      ...headers,
    });
    response.end(isJson ? JSON.stringify(body) : body);
  });

  get url() {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  async start() {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    return this;
  }

  /** Also answers on a Unix socket, for a program that is given no other way out. */
  async listenAt(socket: string) {
    const door = createSocketServer((client) => this.#server.emit('connection', client));
    this.#doors.push(door);
    await once(door.listen(socket), 'listening');
  }

  stop() {
    for (const door of this.#doors) door.close();
    this.#server.close().closeAllConnections();
  }

  addComment(login: string, body: string) {
    const user = { login, type: login.endsWith('[bot]') ? 'Bot' : 'User' };
    const times = { created_at: '2026-01-01T00:00:00Z', updated_at: '2026-01-01T00:00:00Z' };
    const comment = { id: 1000 + this.comments.length, body, user, ...times };
    this.comments.push(comment);
    return comment;
  }

  /** An approval given now, by someone who has write access unless `permissions` says otherwise. */
  addReview(login: string, commit_id: string, more = {}) {
    this.permissions[login] ??= 'write';
    const user = { login, type: login.endsWith('[bot]') ? 'Bot' : 'User' };
    const submitted_at = new Date().toISOString();
    const review = { user, state: 'APPROVED', commit_id, submitted_at, ...more };
    this.reviews.push(review);
    return review;
  }

  /** Answers requests whose `METHOD /path` matches, with any token. The latest route is asked first, and `undefined` passes. */
  route(pattern: RegExp, handler: Handler) {
    this.#routes.unshift({ pattern, handler });
  }

  /** Refuses every request whose `METHOD /path` matches. */
  refuse(pattern: RegExp, status: number, message: string) {
    this.route(pattern, () => [status, { message, msg: message }]);
  }

  #answer(request: IncomingMessage, body: Buffer): Answer {
    const url = new URL(request.url!, this.url);
    const route = `${request.method} ${url.pathname}`;
    this.requests.push(route);
    for (const { pattern, handler } of this.#routes) {
      const answer = pattern.test(route) && handler(url, request, body);
      if (answer) return answer;
    }
    if (route.startsWith('PUT /blob/')) return this.#storeBlob(url, body);

    const isArtifact = url.pathname.startsWith(ARTIFACTS);
    const expected = isArtifact ? `Bearer ${RUNTIME_TOKEN}` : `token ${TOKEN}`;
    if (request.headers.authorization !== expected) return [401, { message: 'Bad credentials' }];
    const json = body.length > 0 ? JSON.parse(body.toString()) : {};
    return isArtifact ? this.#artifactService(route, json) : this.#restApi(route, url, json);
  }

  #restApi(route: string, url: URL, json: { body?: string }): Answer {
    if ((json.body?.length ?? 0) > 65_536) return [422, { message: 'Body is too long' }];
    if (route === 'GET /user') {
      return this.login.endsWith('[bot]')
        ? [403, { message: 'Resource not accessible by integration' }]
        : [200, { login: this.login }];
    }
    if (route === 'GET /repos/acme/shop/pulls/7' && this.head) {
      return [
        200,
        { number: 7, state: 'open', user: { login: 'author' }, head: { sha: this.head } },
      ];
    }
    if (route === 'GET /repos/acme/shop/pulls') return [200, []];
    if (route === 'GET /repos/acme/shop/pulls/7/reviews') return [200, this.reviews];
    const [, login] =
      /^GET \/repos\/acme\/shop\/collaborators\/(.+)\/permission$/.exec(route) ?? [];
    if (login) return [200, { permission: this.permissions[login] ?? 'read' }];
    if (route === 'GET /repos/acme/shop/issues/7/comments') {
      const size = Math.min(100, Number(url.searchParams.get('per_page') ?? 30));
      const page = Number(url.searchParams.get('page') ?? 1);
      url.searchParams.set('page', String(page + 1));
      const more = this.comments.length > page * size;
      const comments = this.comments.slice((page - 1) * size, page * size);
      return [200, comments, more ? { link: `<${url}>; rel="next"` } : {}];
    }
    if (route === 'POST /repos/acme/shop/issues/7/comments') {
      return [201, this.addComment(this.login, json.body!)];
    }
    const edited = this.comments.find(
      ({ id }) => route === `PATCH /repos/acme/shop/issues/comments/${id}`,
    );
    return edited ? [200, Object.assign(edited, json)] : [404, { message: 'Not Found' }];
  }

  #artifactService(route: string, { name, size, hash }: Record<string, string>): Answer {
    const blob = `/blob/container/${name}`;
    if (route === `POST ${ARTIFACTS}/CreateArtifact`) {
      if (this.#blobs.has(blob)) return [409, { code: 'already_exists', msg: 'name is taken' }];
      return [200, { ok: true, signed_upload_url: `${this.url}${blob}?sig=upload-signature` }];
    }
    const zip = this.#blobs.get(blob);
    if (route !== `POST ${ARTIFACTS}/FinalizeArtifact` || !zip) return [404, { msg: 'not found' }];
    const digest = `sha256:${createHash('sha256').update(zip).digest('hex')}`;
    if (Number(size) !== zip.length || hash !== digest) return [400, { msg: 'wrong size or hash' }];
    const id = 4242 + this.artifacts.length;
    this.artifacts.push({ id, name, zip });
    return [200, { ok: true, artifact_id: String(id) }];
  }

  #storeBlob(url: URL, body: Buffer): Answer {
    if (url.searchParams.get('comp') === 'block') {
      this.#blocks.set(url.searchParams.get('blockid')!, body);
    } else {
      const ids = [...body.toString().matchAll(/<Latest>(.*?)<\/Latest>/g)];
      this.#blobs.set(url.pathname, Buffer.concat(ids.map(([, id]) => this.#blocks.get(id)!)));
    }
    return [201];
  }
}

/** The receipt in an uploaded artifact, whose files come in no fixed order. */
export function receiptIn(zip: Buffer): string {
  const files = unzipSync(zip, { filter: ({ name }) => /^[0-9a-f]{16}\.json$/.test(name) });
  return strFromU8(Object.values(files)[0]);
}

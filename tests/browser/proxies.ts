// Proxies to put in front of the server: real nginx or Caddy, and one that a test can break.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { type AddressInfo, type Server, type Socket, connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { fileURLToPath } from "node:url";
import { expect } from "@playwright/test";

const BAD_GATEWAY = "HTTP/1.1 502 Bad Gateway\r\ncontent-length: 0\r\nconnection: close\r\n\r\n";

/** Makes a server listen on any free port, and gives that port. */
async function listenOnFreePort(server: Server): Promise<number> {
  server.listen(0, "127.0.0.1");
  await once(server, "listening");
  return (server.address() as AddressInfo).port;
}

export async function findFreePort(): Promise<number> {
  const server = createServer();
  const port = await listenOnFreePort(server);
  server.close();
  await once(server, "close");
  return port;
}

/** The status of the health check behind a proxy, or the reason why the proxy cannot be reached yet. */
async function healthStatus(proxyUrl: string): Promise<number | string> {
  try {
    const headers = { Authorization: `Basic ${btoa("user:word")}` };
    const reply = await fetch(`${proxyUrl}healthz`, { headers });
    return reply.status;
  } catch (error) {
    return String(error);
  }
}

/** Runs real nginx or Caddy in front of `upstream`, calls `use` with its URL, and then stops it. */
export async function withProxy(kind: string, upstream: string, use: (url: string) => Promise<void>) {
  const port = await findFreePort();
  const url = `http://127.0.0.1:${port}/games/`;
  const folder = await mkdtemp(`${tmpdir()}/nimcat-`);
  const script = fileURLToPath(new URL("../proxies/run", import.meta.url));
  const proxy = spawn(script, [kind, String(port), upstream, folder]);
  try {
    await expect.poll(() => healthStatus(url)).toBe(200);
    await use(url);
  } finally {
    proxy.kill("SIGKILL");
    await rm(folder, { recursive: true, force: true });
  }
}

/** A TCP proxy that a test can take down, bring back up, or stall. */
export class BreakableProxy {
  /** How many connections have been answered with 502. */
  refusedCount = 0;

  #isDown = false;
  #connections: { client: Socket; upstream: Socket }[] = [];
  #server = createServer((client) => this.#accept(client));
  #upstreamUrl: URL;

  constructor(upstreamUrl: string) {
    this.#upstreamUrl = new URL(upstreamUrl);
  }

  /** Starts the proxy, and gives its URL. */
  async listen(): Promise<string> {
    const port = await listenOnFreePort(this.#server);
    return `http://127.0.0.1:${port}`;
  }

  #accept(client: Socket) {
    // Connections are cut on purpose, so their errors are expected.
    client.on("error", () => {});
    if (this.#isDown) {
      client.once("data", () => client.end(BAD_GATEWAY));
      this.refusedCount++;
      return;
    }

    const upstream = connect(Number(this.#upstreamUrl.port), this.#upstreamUrl.hostname);
    upstream.on("error", () => {});
    client.pipe(upstream);
    upstream.pipe(client);
    this.#connections.push({ client, upstream });
  }

  /** Cuts every connection, and answers each new one with 502 until `up` is called. */
  down() {
    this.#isDown = true;
    for (const { client, upstream } of this.#connections) {
      client.destroy();
      upstream.destroy();
    }
  }

  up() {
    this.#isDown = false;
  }

  /** Keeps the open connections open, but stops passing on the streams of events that they carry. */
  stall() {
    for (const { client, upstream } of this.#connections) {
      upstream.unpipe(client);
      // If the client sends another request, the connection was idle and carried no stream, so it is resumed.
      client.once("data", () => upstream.pipe(client));
    }
  }

  close() {
    this.down();
    this.#server.close();
  }
}

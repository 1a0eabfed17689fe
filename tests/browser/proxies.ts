import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { type AddressInfo, type Socket, connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { fileURLToPath } from "node:url";
import { expect } from "@playwright/test";

/** Runs real nginx or Caddy in front of `upstream`, while `use` has its URL. */
export async function withProxy(kind: string, upstream: string, use: (url: string) => Promise<void>) {
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");

  const [folder, url] = [await mkdtemp(`${tmpdir()}/nimcat-`), `http://127.0.0.1:${port}/games/`];
  const proxy = spawn(fileURLToPath(new URL("../proxies/run", import.meta.url)), [
    kind,
    String(port),
    upstream,
    folder,
  ]);
  try {
    await expect
      .poll(() =>
        fetch(`${url}healthz`, { headers: { Authorization: `Basic ${btoa("user:word")}` } }).then(
          (reply) => reply.status,
          String,
        ),
      )
      .toBe(200);
    await use(url);
  } finally {
    proxy.kill("SIGKILL");
    await rm(folder, { recursive: true, force: true });
  }
}

/** A proxy that a test can break. */
export class Cutter {
  #down = false;
  #pairs = new Set<[Socket, Socket]>();
  #server = createServer((near) => this.#accept(near));
  #upstream: URL;

  constructor(upstream: string) {
    this.#upstream = new URL(upstream);
  }

  async listen(): Promise<string> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  #accept(near: Socket) {
    near.on("error", () => {});
    if (this.#down) {
      near.once("data", () =>
        near.end("HTTP/1.1 502 Bad Gateway\r\ncontent-length: 0\r\nconnection: close\r\n\r\n"),
      );
      this.refused++;
      return;
    }
    const far = connect(Number(this.#upstream.port), this.#upstream.hostname).on("error", () => {});
    near.pipe(far).pipe(near);
    this.#pairs.add([near, far]);
  }

  /** How many connections got 502. */
  refused = 0;

  /** Cuts every connection, and answers 502 until `up`. */
  down() {
    this.#down = true;
    this.#pairs.forEach((pair) => pair.forEach((socket) => socket.destroy()));
  }

  up() {
    this.#down = false;
  }

  /** Keeps the connections that are open, but swallows what comes for any event stream on them. */
  stall() {
    for (const [near, far] of this.#pairs) {
      far.unpipe(near);
      // A connection that the client uses again was idle, and is no stream.
      near.once("data", () => far.pipe(near));
    }
  }

  close() {
    this.down();
    this.#server.close();
  }
}

import { type ChildProcess, execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { binaryPath } from "./environment";

const START_TIMEOUT_MS = 90_000;

/** The developer's own settings must never point a test at their database or server. */
const cleanEnvironment = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !name.startsWith("GAZETTEER_") || name === "GAZETTEER_WEB_DIR",
  ),
);

export type Api = { graphql<Data>(query: string, variables?: object): Promise<Data> };

/** The real binary, on a free loopback port, with a data folder of its own. */
export class Server {
  readonly user = "admin";
  readonly password = randomUUID();
  readonly authorization = `Basic ${btoa(`${this.user}:${this.password}`)}`;
  url = "";
  private output = "";
  private readonly child: ChildProcess;

  static async start(...flags: string[]): Promise<Server> {
    const server = new Server(await mkdtemp(join(tmpdir(), "gazetteer-e2e-")), flags);
    try {
      server.url = await server.printed(/(?<=Listening on )http:\S+(?=\s)/);
      return server;
    } catch (error) {
      await server.stop();
      throw error;
    }
  }

  private constructor(
    private readonly dataFolder: string,
    flags: string[],
  ) {
    const command = ["serve", "--data-dir", dataFolder, "--listen", "127.0.0.1:0", ...flags];
    this.child = spawn(binaryPath(), command, {
      env: { ...cleanEnvironment, GAZETTEER_ADMIN_PASSWORD: this.password },
    });
    const record = (text: unknown) => {
      this.output += String(text);
    };
    this.child.stdout?.on("data", record);
    this.child.stderr?.on("data", record);
    this.child.on("error", record);
  }

  private get isRunning(): boolean {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  /** Waits for the server to print something, and returns it. */
  async printed(pattern: RegExp): Promise<string> {
    const deadline = Date.now() + START_TIMEOUT_MS;
    while (this.isRunning && Date.now() < deadline) {
      const found = this.output.match(pattern);
      if (found) return found[0];
      await sleep(50);
    }
    throw new Error(`The server never printed ${pattern}. It printed:\n${this.output}`);
  }

  async import(archive: string) {
    await promisify(execFile)(binaryPath(), ["import", archive], {
      env: {
        ...cleanEnvironment,
        GAZETTEER_URL: this.url,
        GAZETTEER_USER: this.user,
        GAZETTEER_PASSWORD: this.password,
      },
    });
  }

  /** The same server, for calls to another of its catalogs. */
  in(catalog: string): Api {
    const prefix = `/catalogs/${catalog}`;
    return { graphql: (query, variables) => this.graphql(query, variables, prefix) };
  }

  async graphql<Data>(query: string, variables = {}, prefix = ""): Promise<Data> {
    const response = await fetch(`${this.url}${prefix}/graphql`, {
      method: "POST",
      headers: { "Content-Type": "application/json", Authorization: this.authorization },
      body: JSON.stringify({ query, variables }),
    });
    const { data, errors } = await response.json();
    if (errors) throw new Error(`The server refused ${query}: ${JSON.stringify(errors)}`);
    return data;
  }

  async stop() {
    if (this.isRunning) {
      this.child.kill("SIGKILL");
      await once(this.child, "exit");
    }
    await rm(this.dataFolder, { recursive: true, force: true });
  }
}

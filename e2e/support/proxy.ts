import { once } from "node:events";
import { createServer, type IncomingMessage, request } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { type Duplex, pipeline } from "node:stream";

/** Serves a server beneath a path, which it takes off, and answers 404 outside it. */
export class ReverseProxy {
  /** With the path. */
  url = "";
  serverPort = 0;
  /** What was asked for outside the path. */
  readonly strays: string[] = [];
  private readonly listener = createServer();
  private readonly sockets = new Set<Duplex>();

  static async start(prefix: string): Promise<ReverseProxy> {
    const proxy = new ReverseProxy(prefix);
    await once(proxy.listener.listen(0, "127.0.0.1"), "listening");
    proxy.url = `http://127.0.0.1:${(proxy.listener.address() as AddressInfo).port}${prefix}`;
    return proxy;
  }

  private constructor(private readonly prefix: string) {
    this.listener.on("connection", (socket) => this.sockets.add(socket));
    this.listener.on("request", (asked, response) => {
      const path = this.innerPath(asked);
      if (!path) return response.writeHead(404).end();
      const { method, headers } = asked;
      const onward = request({ host: "127.0.0.1", port: this.serverPort, path, method, headers });
      onward.on("response", (answer) => {
        response.writeHead(answer.statusCode ?? 502, answer.headers);
        pipeline(answer, response, () => {});
      });
      onward.on("error", () => response.destroy());
      return asked.pipe(onward);
    });
    this.listener.on("upgrade", (asked, socket) => {
      const path = this.innerPath(asked);
      if (!path) return socket.end("HTTP/1.1 404 Not Found\r\n\r\n");
      const headers = Object.entries(asked.headers).map(([name, value]) => `${name}: ${value}\r\n`);
      const onward = connect(this.serverPort, "127.0.0.1");
      onward.write(`GET ${path} HTTP/1.1\r\n${headers.join("")}\r\n`);
      return pipeline(socket, onward, socket, () => {});
    });
  }

  private innerPath({ url = "" }: IncomingMessage): string | undefined {
    if (url.startsWith(`${this.prefix}/`)) return url.slice(this.prefix.length);
    this.strays.push(url);
    return undefined;
  }

  stop() {
    this.listener.close();
    for (const socket of this.sockets) socket.destroy();
  }
}

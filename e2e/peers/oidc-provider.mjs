// A real OpenID provider on a free loopback port, for the back end's tests of signing in.
// It prints its issuer, then reads the catalog's callback from its input, then prints tokens that
// are wrong in one way each. It ends when its input does.
import { generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import Provider from "oidc-provider";

const server = createServer().listen(0, "127.0.0.1");
await once(server, "listening");
const issuer = `http://127.0.0.1:${server.address().port}`;
const input = createInterface({ input: process.stdin }).on("close", () => process.exit());
console.log(issuer);
const [callback] = await once(input, "line");

const newKey = () => generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey;
const key = newKey();
console.info = console.warn = () => {};
const provider = new Provider(issuer, {
  jwks: { keys: [{ ...key.export({ format: "jwk" }), kid: "one" }] },
  clients: [
    { client_id: "gazetteer", client_secret: "a secret: +/", redirect_uris: [callback] },
    {
      client_id: "robot",
      client_secret: "robot",
      grant_types: ["client_credentials"],
      response_types: [],
      redirect_uris: [],
    },
  ],
  claims: { profile: ["preferred_username", "groups"] },
  pkce: { required: () => true },
  findAccount: (_, id) => ({
    accountId: id,
    claims: () => ({ sub: id, preferred_username: id, groups: ["analysts"] }),
  }),
  features: {
    clientCredentials: { enabled: true },
    resourceIndicators: {
      getResourceServerInfo: (_, audience) => ({ scope: "", audience, accessTokenFormat: "jwt" }),
    },
  },
});
server.on("request", provider.callback());

const encoded = (part) => Buffer.from(JSON.stringify(part)).toString("base64url");
const seconds = Math.floor(Date.now() / 1000);
function token(changes, signer = key) {
  const claims = { iss: issuer, aud: "urn:gazetteer", sub: "app", exp: seconds + 600, ...changes };
  const body = `${encoded({ alg: signer ? "RS256" : "none", kid: "one" })}.${encoded(claims)}`;
  return `${body}.${signer ? sign("sha256", Buffer.from(body), signer).toString("base64url") : ""}`;
}
console.log(
  JSON.stringify({
    good: token({}),
    expired: token({ exp: seconds - 600 }),
    endless: token({ exp: undefined }),
    unsigned: token({}, null),
    wronglySigned: token({}, newKey()),
    ofAnotherIssuer: token({ iss: "http://127.0.0.1:1" }),
  }),
);

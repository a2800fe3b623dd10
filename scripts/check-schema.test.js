const assert = require("node:assert/strict");
const { execFileSync, spawnSync } = require("node:child_process");
const { mkdirSync, mkdtempSync, rmSync, writeFileSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { join } = require("node:path");
const { test } = require("node:test");

// Within a Git hook, GIT_DIR and its like would point these commands at the real clone.
const env = { PATH: process.env.PATH, HOME: process.env.HOME, GIT_CONFIG_GLOBAL: "/dev/null" };

/** Runs the check in a repository whose only commit has the fields `name` and `owner`. */
function check(context, { fields, releases = "", commits = [] }) {
  const cwd = mkdtempSync(join(tmpdir(), "check-schema-"));
  context.after(() => rmSync(cwd, { recursive: true }));
  const git = (...words) => execFileSync("git", words, { cwd, env, stdio: "pipe" });
  writeFileSync(join(cwd, "schema.graphql"), "type Query { name: String owner: String }");
  git("init");
  git("add", ".");
  git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--message", "Release");

  mkdirSync(join(cwd, "packaging"));
  writeFileSync(join(cwd, "packaging/releases.txt"), `# A comment\n${releases}\n`);
  writeFileSync(join(cwd, "schema.graphql"), `type Query { ${fields} }`);
  return spawnSync(process.execPath, [join(__dirname, "check-schema"), ...commits], { cwd, env, encoding: "utf8" });
}

test("a removed field is flagged", (context) => {
  const { status, stderr } = check(context, { fields: "name: String", releases: "HEAD # 1.0" });
  assert.equal(status, 1);
  assert.match(stderr, /Query\.owner was removed/);
});

test("an added field passes", (context) => {
  const { status, stdout } = check(context, { fields: "name: String owner: String size: Int", releases: "HEAD" });
  assert.equal(status, 0);
  assert.match(stdout, /breaks no client of HEAD/);
});

test("a commit may be given as an argument", (context) => {
  assert.equal(check(context, { fields: "name: String", commits: ["HEAD"] }).status, 1);
});

test("with no release, it says that it compared nothing", (context) => {
  const { status, stdout } = check(context, { fields: "name: String" });
  assert.equal(status, 0);
  assert.match(stdout, /compared with nothing/);
});

test("a release that the clone lacks is an error", (context) => {
  assert.equal(check(context, { fields: "name: String owner: String", releases: "0123abc" }).status, 2);
});

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use reqwest::Url;
use reqwest::blocking::{RequestBuilder, Response};

use super::*;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        drop(self.0.kill().and_then(|()| self.0.wait()));
    }
}

/// Keeps cookies, and follows no redirect by itself.
struct Browser {
    http: reqwest::blocking::Client,
    cookies: BTreeMap<String, String>,
}

impl Browser {
    fn new() -> Self {
        Self {
            http: reqwest::blocking::Client::builder()
                .no_proxy()
                .redirect(reqwest::redirect::Policy::none())
                .build()
                .unwrap(),
            cookies: BTreeMap::new(),
        }
    }

    fn send(&mut self, request: RequestBuilder) -> Response {
        let reply = request
            .header(
                "cookie",
                Vec::from_iter(self.cookies.iter().map(|(name, value)| format!("{name}={value}"))).join("; "),
            )
            .send()
            .unwrap();
        let set = reply
            .headers()
            .get_all("set-cookie")
            .iter()
            .filter_map(|cookie| cookie.to_str().ok()?.split(';').next()?.split_once('='));
        self.cookies.extend(set.map(|(name, value)| (name.into(), value.into())));
        reply
    }

    fn step(&mut self, request: RequestBuilder) -> Url {
        let reply = self.send(request);
        reply
            .url()
            .join(reply.headers().get("location").unwrap_or_else(|| panic!("{reply:?}")).to_str().unwrap())
            .unwrap()
    }

    fn go(&mut self, to: Url) -> Url {
        self.step(self.http.get(to))
    }

    /// Signs in and consents at the provider. Returns the address that it is sent back to.
    fn come_back_as(&mut self, name: &str, begin: &str) -> Url {
        let mut at = self.go(begin.parse().unwrap());
        assert!(at.query().unwrap().contains("code_challenge_method=S256"));
        for form in [format!("prompt=login&login={name}&password=any"), "prompt=consent".into()] {
            at = self.go(at);
            at = self.step(self.http.post(at).header("content-type", "application/x-www-form-urlencoded").body(form));
        }
        self.go(at)
    }
}

fn who(client: &Client) -> Value {
    client.send("{ viewer { name provider effectiveRoles } }", json!({}))["data"]["viewer"].take()
}

#[test]
fn people_and_apps_sign_in_through_a_real_openid_provider() {
    let script = Command::new("node")
        .arg("peers/oidc-provider.mjs")
        .current_dir(format!("{ROOT}/e2e"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn();
    let mut provider = Running(script.unwrap());
    let mut printed = BufReader::new(provider.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    let issuer = printed.next().expect("the provider starts; run `npm ci` in e2e");
    let flags = [
        "--oidc-issuer",
        &issuer,
        "--oidc-client-id",
        "gazetteer",
        "--oidc-client-secret",
        "a secret: +/",
        "--oidc-audiences",
        "urn:gazetteer",
    ];
    let server = Server::start(BINARY, Database::Sqlite, &flags);
    writeln!(provider.0.stdin.as_mut().unwrap(), "{}/sign-in/oidc/callback", server.url).unwrap();
    let tokens: BTreeMap<String, String> = serde_json::from_str(&printed.next().unwrap()).unwrap();
    server.mutate("groupSave", json!({ "name": "analysts", "roles": ["editor"] }), "");
    let begin =
        format!("{}{}", server.url, server.anonymous().ask("{ singleSignOnPath }", json!({})).as_str().unwrap());
    let page = |url: Url| url.as_str().strip_prefix(&server.url).unwrap().to_owned();

    let mut browser = Browser::new();
    let callback = browser.come_back_as("ana", &format!("{begin}?next=/search%3Fq%3Da"));
    assert_eq!(page(Browser::new().go(callback.clone())), "/sign-in?error=SIGN_IN_FAILED");
    assert_eq!(page(browser.go(callback)), "/search?q=a");
    let ana = server.bearing(&browser.cookies["gazetteer_session"]);
    assert_eq!(who(&ana), json!({ "name": "ana", "provider": "OIDC", "effectiveRoles": ["editor", "viewer"] }));
    assert_eq!(who(&server.as_user("ana", "")), Value::Null);

    for (name, next, lands) in [("admin", "/", "/sign-in?error=SIGN_IN_FAILED"), ("bo", "//example.invalid", "/")] {
        let mut browser = Browser::new();
        let callback = browser.come_back_as(name, &format!("{begin}?next={next}"));
        assert_eq!(page(browser.go(callback)), lands);
    }

    let issued_for = |audience: &str| {
        let request = server
            .http
            .post(format!("{issuer}/token"))
            .basic_auth("robot", Some("robot"))
            .header("content-type", "application/x-www-form-urlencoded");
        let reply: Value =
            request.body(format!("grant_type=client_credentials&resource={audience}")).send().unwrap().json().unwrap();
        server.bearing(reply["access_token"].as_str().unwrap_or_else(|| panic!("{reply}")))
    };
    assert_eq!(who(&issued_for("urn:gazetteer"))["name"], "robot");
    let status = |client: &Client| roles::rest(client, "GET", "/admin/version").status();
    assert_eq!(status(&issued_for("urn:another")), 401);
    assert_eq!(tokens.len(), 6);
    for (kind, token) in &tokens {
        assert_eq!(status(&server.bearing(token)), if kind == "good" { 200 } else { 401 }, "{kind}");
    }
}

const DIRECTORY: &str = "dn: dc=shop\nobjectClass: dcObject\nobjectClass: organization\no: Shop\n
dn: uid=li,dc=shop\nobjectClass: inetOrgPerson\ncn: Li\nsn: Li\nuid: li\nuserPassword: her own words\n
dn: uid=admin,dc=shop\nobjectClass: inetOrgPerson\ncn: Other\nsn: Other\nuid: admin\nuserPassword: her own words\n
dn: cn=数据组,dc=shop\nobjectClass: groupOfNames\nmember: uid=li,dc=shop\n";

#[test]
#[ignore = "needs the servers of `make test-clients`"]
fn people_sign_in_through_a_real_ldap_directory() {
    let folder = tempfile::tempdir().unwrap();
    let [settings, entries] = ["slapd.conf", "entries.ldif"].map(|name| folder.path().join(name));
    let schemas = String::from_iter(
        ["core", "cosine", "inetorgperson"].map(|name| format!("include /etc/ldap/schema/{name}.schema\n")),
    );
    // As many real ones do, it lets a name without a password bind, and lets only those who have bound search.
    let rest = "modulepath /usr/lib/ldap\nmoduleload back_mdb\nallow bind_anon_dn\ndatabase mdb\nsuffix dc=shop\nrootdn cn=root,dc=shop\nrootpw root\naccess to * by users read by anonymous auth\n";
    std::fs::write(&settings, format!("{schemas}{rest}directory {}\n", folder.path().display())).unwrap();
    std::fs::write(&entries, DIRECTORY).unwrap();
    assert!(
        Command::new("/usr/sbin/slapadd").arg("-f").arg(&settings).arg("-l").arg(&entries).status().unwrap().success()
    );
    let address = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let url = format!("ldap://{address}");
    let directory =
        Running(Command::new("/usr/sbin/slapd").args(["-d", "0", "-h", &url, "-f"]).arg(&settings).spawn().unwrap());
    eventually(|| std::net::TcpStream::connect(address).ok());
    let flags = format!(
        "--ldap-url {url} --ldap-bind-dn cn=root,dc=shop --ldap-bind-password root --ldap-user-base dc=shop --ldap-group-base dc=shop --sso-roles -"
    );
    let server = Server::start(BINARY, Database::Sqlite, &Vec::from_iter(flags.split(' ')));
    server.mutate("groupSave", json!({ "name": "数据组", "roles": ["steward"] }), "");

    let session =
        server.anonymous().mutate("signIn", json!({ "name": "LI", "password": "her own words" }), "session { token }")
            ["session"]["token"]
            .take();
    for client in [server.bearing(session.as_str().unwrap()), server.as_user("li", "her own words")] {
        assert_eq!(who(&client), json!({ "name": "li", "provider": "LDAP", "effectiveRoles": ["steward"] }));
    }
    for (name, password) in
        [("li", "wrong"), ("li", ""), ("l*", "her own words"), ("nobody", "her own words"), ("admin", "her own words")]
    {
        assert_eq!(
            server.anonymous().refused("signIn", json!({ "name": name, "password": password })),
            ["SIGN_IN_FAILED : the name or the password is wrong"],
            "{name}"
        );
    }
    drop(directory);
    assert!(
        attempt(&server.anonymous(), "signIn", json!({ "name": "li", "password": "another try" }))
            .starts_with("UNAVAILABLE")
    );
    assert_eq!(who(&server)["name"], "admin");
}

#[test]
#[ignore = "needs the tools of `make test-clients`"]
fn it_serves_tls_and_its_cookie_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let [certificate, key] = ["certificate.pem", "key.pem"].map(|name| folder.path().join(name).display().to_string());
    let request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=catalog -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
    assert!(
        Command::new("openssl")
            .args(request.split(' '))
            .args(["-out", &certificate, "-keyout", &key])
            .output()
            .unwrap()
            .status
            .success()
    );
    let server = Server::start(BINARY, Database::Sqlite, &["--tls-certificate", &certificate, "--tls-key", &key]);
    assert!(server.url.starts_with("https://"));
    let trusted = reqwest::Certificate::from_pem(&std::fs::read(&certificate).unwrap()).unwrap();
    let strict = reqwest::blocking::Client::builder().no_proxy().tls_certs_only([trusted]).build().unwrap();
    let sign_in =
        json!({ "query": format!("mutation {{ signIn(name: \"admin\", password: \"{PASSWORD}\") {{ {ERRORS} }} }}") });
    let reply = strict.post(format!("{}/graphql", server.url)).json(&sign_in).send().unwrap();
    assert!(reply.headers()["set-cookie"].to_str().unwrap().contains("Secure"));
    assert!(strict.get(server.url.replace("https", "http")).send().is_err());
}

#[test]
fn guessing_is_throttled_at_the_guessers_address_only() {
    let server = Server::start(BINARY, Database::Sqlite, &["--behind-proxy"]);
    let from = |address: &str, password: &str| {
        let request = server.as_user("admin", password).request("GET", "/api/atlas/admin/version");
        request
            .header("x-forwarded-for", format!("192.0.2.9, {address}"))
            .header("gazetteer-peer", password)
            .send()
            .unwrap()
            .status()
            .as_u16()
    };
    assert_eq!(Vec::from_iter((0..10).map(|number| from("192.0.2.1", &format!("guess {number}")))), [401; 10]);
    assert_eq!([from("192.0.2.1", "guess"), from("192.0.2.1", PASSWORD), from("192.0.2.2", PASSWORD)], [429, 429, 200]);
}

#[test]
fn signing_out_or_being_disabled_ends_sessions_and_subscriptions() {
    let server = start(Database::Sqlite);
    let id = user(&server, "vi", &["viewer"]).query("viewer", json!({}), "id")["id"].take();
    let set_disabled =
        |disabled: bool| server.mutate("userUpdate", json!({ "id": id, "change": { "disabled": disabled } }), "");
    for is_signing_out in [true, false] {
        let token = session(&server, "vi");
        let mut socket = subscribe(&server, &token, "changes { cursor }").unwrap();
        if is_signing_out {
            server.bearing(&token).ask("mutation { signOut { signedOut } }", json!({}));
        } else {
            set_disabled(true);
        }
        // Nothing has to change in the catalog for it to end.
        assert!(failure(&socket.next()["payload"]).starts_with("UNAUTHENTICATED"));
        set_disabled(false);
        assert_eq!(who(&server.bearing(&token)), Value::Null);
    }
}

# SIZE is the number of entities that `make bench` generates; DATABASE is sqlite or postgres; ONLY names scenarios.
SIZE ?= 100000
DATABASE ?= sqlite

COMMA = ,
TARGET = $(shell cargo metadata --format-version 1 --no-deps | node -p 'JSON.parse(fs.readFileSync(0)).target_directory')
CACHE = $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/gazetteer
PACKAGES = frontend/node_modules/.package-lock.json e2e/node_modules/.package-lock.json

.PHONY: test test-clients test-backend test-web lint format schema bench dist tools

test: test-backend test-web

test-backend: tools $(PACKAGES)
	scripts/with-postgres cargo test --workspace --locked

# Building the tests builds the binary too, and with the same features, so nothing is compiled twice.
test-web: tools $(PACKAGES)
	cargo test --workspace --locked --no-run
	cd frontend && npm test
	cd e2e && GAZETTEER_BIN="$(TARGET)/debug/gazetteer" ../scripts/with-postgres npm test

# Against other people's servers, which it installs and starts on loopback.
test-clients: $(PACKAGES)
	scripts/install-tools clients
	GAZETTEER_TEST_POSTGRES= scripts/with-postgres scripts/with-mariadb scripts/with-kafka scripts/with-registry \
		scripts/with-s3 scripts/with-metastore cargo test --workspace --locked --test api -- --ignored --skip ::large_

lint: $(PACKAGES)
	scripts/install-tools lint
	cargo fmt --all --check
	cargo fmt --manifest-path fuzz/Cargo.toml --check
	PATH="$$PATH:$(CACHE)/cargo-deny-0.19/bin" cargo deny --locked check licenses
	node --test --test-reporter=dot scripts/check-schema.test.js
	scripts/check-schema
	cargo clippy --workspace --all-targets --locked -- --deny warnings
	cargo clippy --manifest-path fuzz/Cargo.toml --locked -- --deny warnings
	cd frontend && npm run check
	scripts/with-python sh -c 'ruff format --check && ruff check && mypy --strict backend packaging peers'

format: $(PACKAGES)
	cargo fmt --all
	cargo fmt --manifest-path fuzz/Cargo.toml
	cd frontend && npm run format
	scripts/with-python ruff format

# The web app is built from the schema, so the binary that prints it is built without one.
schema:
	GAZETTEER_WEB_DIR="$(CURDIR)/frontend/public" cargo build --workspace
	"$(TARGET)/debug/gazetteer" schema > schema.graphql

bench: tools $(PACKAGES)
	cargo build --release --workspace --locked
	scripts/with-postgres $(if $(filter metastore,$(or $(subst $(COMMA), ,$(ONLY)),metastore)),scripts/with-metastore --tuned) \
		"$(TARGET)/release/gazetteer-bench" "$(TARGET)/release/gazetteer" --size $(SIZE) \
		$(if $(filter postgres,$(DATABASE)),--postgres) $(if $(ONLY),--only $(ONLY))

# A package must hold the web app as it is now.
dist:
	env -u GAZETTEER_WEB_DIR cargo build --release --locked --package gazetteer
	rm -rf dist
	scripts/pack "$(TARGET)/release/gazetteer" dist

tools:
	scripts/install-tools

%/node_modules/.package-lock.json: %/package-lock.json
	cd $* && npm ci --no-audit --no-fund

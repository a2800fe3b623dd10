# UNTESTED: this image has never been built or run.
# At the top of the clone: docker build --file packaging/Dockerfile --tag gazetteer .

FROM node:20-bookworm-slim AS web
WORKDIR /source/frontend
COPY frontend/.npmrc frontend/package.json frontend/package-lock.json ./
RUN npm ci
COPY schema.graphql /source/
COPY frontend ./
RUN GAZETTEER_WEB_OUT=/web npm run build

FROM rust:1.95-bookworm AS binary
WORKDIR /source
COPY Cargo.toml Cargo.lock ./
COPY migrations migrations
COPY backend backend
COPY --from=web /web /web
RUN GAZETTEER_WEB_DIR=/web cargo build --release --locked --package gazetteer

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /data gazetteer \
    && install --directory --owner gazetteer --group gazetteer --mode 700 /data
COPY --from=binary /source/target/release/gazetteer /usr/local/bin/
COPY LICENSE /usr/share/doc/gazetteer/
USER 10001:10001
ENV GAZETTEER_DATA_DIR=/data GAZETTEER_LISTEN=0.0.0.0:21000
VOLUME /data
EXPOSE 21000
ENTRYPOINT ["gazetteer"]
CMD ["serve"]

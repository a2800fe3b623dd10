source:
  type: postgres
  config:
    host_port: ${PGHOST}:${PGPORT}
    database: ${PGDATABASE}
    username: ${PGUSER}
    password: ${PGPASSWORD}
sink:
  type: datahub-rest
  config:
    server: ${GAZETTEER_URL}/datahub
    token: ${GAZETTEER_TOKEN}

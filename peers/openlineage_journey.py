"""Reports one run with OpenLineage's own client, compressed and with a token."""

import os
from datetime import UTC, datetime
from uuid import uuid4

# The client is not installed where the linters run.
from openlineage.client import OpenLineageClient, event_v2  # type: ignore[import-not-found, unused-ignore]

transport = {
    "type": "http",
    "url": os.environ["GAZETTEER_URL"],
    "compression": "gzip",
    "auth": {"type": "api_key", "apiKey": os.environ["GAZETTEER_TOKEN"]},
}
client = OpenLineageClient(config={"transport": transport})
run = event_v2.Run(runId=str(uuid4()))
database = f"postgres://{os.environ['PGHOST']}:{os.environ['PGPORT']}"
for state in (event_v2.RunState.START, event_v2.RunState.COMPLETE):
    client.emit(
        event_v2.RunEvent(
            eventType=state,
            eventTime=datetime.now(UTC).isoformat(),
            run=run,
            job=event_v2.Job(namespace="nightly", name="export"),
            inputs=[event_v2.InputDataset(namespace=database, name=f"{os.environ['PGDATABASE']}.shop.big")],
            outputs=[event_v2.OutputDataset(namespace="s3://reports", name="big.csv")],
        )
    )

"""Records what a build answers, for the administrator and for others."""

from pathlib import Path
from typing import Any

from server import Client, require
from writes import Filled

QUESTIONS = Path(__file__).with_name("questions.graphql").read_text()


def ask(client: Client, operation: str, **variables: object) -> Any:
    answer = client.rest("/graphql", {"query": QUESTIONS, "operationName": operation, "variables": variables})
    require("errors" not in answer, f"{operation} answered {answer.get('errors')}")
    return answer["data"]


def record(admin: Client, filled: Filled) -> dict[str, Any]:
    answers = {operation: ask(admin, operation) for operation in ("Administration", "Metastore")}
    callers = {
        "admin": admin,
        "ann": admin.as_user("ann"),
        "ann in the second catalog": admin.as_user("ann").in_catalog("second"),
        "bo of the other account": admin.as_user("bo"),
    } | {f"ann's token {number}": admin.with_token(token) for number, token in enumerate(filled.tokens)}
    for name, caller in callers.items():
        for operation in ("Entities", "History", "Searches", "Personal"):
            answers[f"{operation} for {name}"] = ask(caller, operation)

    # History names every entity, with those of the glossary and the purged.
    changes = answers["History for admin"]["history"]["nodes"]
    for guid, type_name in {change["entityId"]: change["typeName"] for change in changes if change["entityId"]}.items():
        name = f"{type_name} {guid}"
        now = answers[f"{name} now"] = ask(admin, "Entity", id=guid)
        answers[f"{name} for ann"] = ask(callers["ann"], "Entity", id=guid)
        for moment in filled.moments:
            answers[f"{name} as of {moment}"] = ask(admin, "Entity", id=guid, asOf=moment)
        if now["entity"]:
            answers[f"{name} and its surroundings"] = ask(admin, "Surroundings", id=guid)
        if now["entity"] and type_name.startswith(("ledger", "hive_")):
            answers[f"{name} by Atlas's API"] = admin.rest(f"/api/atlas/v2/entity/guid/{guid}")
    return answers

"""On Lambda: cold start, a warm request, memory and item sizes, beside the stock skill and against moto."""

import importlib
import json
import math
import os
import subprocess
import sys
import time
from collections.abc import Callable
from statistics import mean, median
from typing import Any

import boto3

from skill.banker.banker import Banker
from skill.channels.alexa.skill import AlexaSkill
from skill.ledger.store import Loaded, Write
from skill.store.dynamodb import DynamoStore
from skill.store.memory import MemoryStore
from testkit import aws
from testkit.alexa import SCREEN, Speaker, envelope, intent, resolved
from testkit.bytecode import use_bytecode
from testkit.family import Family

MOST_COLD = 1.04
MOST_WARM = 3.0
MOST_MB = 128
PAIRS = 31
WARM_REQUESTS = 2000

START = intent("Start", player="dog", second="cat")
PASS_GO = intent("PassGo", player="dog")
BUY = intent("Buy", player=resolved("dog", "dog"), property=resolved("Baltic", "baltic-avenue"))
# Linux keeps a parent's peak in its child's ru_maxrss, so the child reads its own from /proc where it can.
COLD = """
import importlib, json, pathlib, re, resource, sys
response = importlib.import_module(sys.argv[1]).handler(json.loads(sys.argv[2]), None)
status = pathlib.Path("/proc/self/status")
own = status.exists() and re.search(r"VmHWM:\\s*(\\d+)", status.read_text())[1]
peak = own or resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
print(json.dumps([response, int(peak) / 1024]), flush=True)
"""


def cold(module: str, event: object, *expected: str) -> tuple[float, float]:
    """Milliseconds from the start of a process to its first reply, and its peak memory in MB."""
    start = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", COLD, module, json.dumps(event)], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        assert process.stdout
        response, peak = json.loads(process.stdout.readline())
        elapsed = (time.perf_counter() - start) * 1000
    if not all(each in json.dumps(response) for each in expected):
        raise SystemExit(f"{module} answered {response}")
    return elapsed, peak


def cold_purchase() -> tuple[float, float]:
    """From a speaker with a screen. It is then undone, for the next time."""
    measured = cold("skill.lambdas.alexa", envelope(BUY, device=SCREEN["device"]), "RenderDocument", "Baltic", "$60")
    importlib.import_module("skill.lambdas.alexa").handler(envelope(intent("Undo")), None)
    return measured


def cold_start() -> bool:
    cold("skill.lambdas.alexa", envelope(START), "Game on")
    cold("benchmarks.stock_skill", envelope(PASS_GO), "You have")
    pairs = [(cold_purchase(), cold("benchmarks.stock_skill", envelope(PASS_GO), "You have")) for _ in range(PAIRS)]
    ratio, peak = median(ours[0] / stock[0] for ours, stock in pairs), max(ours[1] for ours, _ in pairs)
    ours_ms, stock_ms = (median(pair[side][0] for pair in pairs) for side in (0, 1))
    print(f"Cold start to a purchase with a screen, median of {PAIRS} pairs: {ours_ms:.0f} ms, stock {stock_ms:.0f} ms")
    print(f"  {ratio:.2f} times (target {MOST_COLD}); peak memory {peak:.0f} MB (target {MOST_MB})")
    return ratio <= MOST_COLD and peak < MOST_MB


class StubbedStore(MemoryStore):
    """It forgets receipts, so that the same request is a new command each time."""

    def load(self, table: str, request_id: str | None) -> Loaded:
        return super().load(table, None)

    def append(self, table: str, write: Write) -> None:
        super().append(table, write._replace(receipt=None))


class StubbedAdapter:
    def get_attributes(self, request_envelope: object) -> dict[str, int]:
        return {}

    def save_attributes(self, request_envelope: object, attributes: object) -> None:
        pass


def warm_request() -> bool:
    skill, event = AlexaSkill(Banker(StubbedStore())), envelope(PASS_GO)
    stock = importlib.import_module("benchmarks.stock_skill").build(StubbedAdapter())
    skill.respond(json.dumps(envelope(START)).encode())

    def cpu_ms(request: Callable[[], Any], expected: str) -> float:
        if expected not in json.dumps(request()):
            raise SystemExit(f"No {expected!r} in {request()}")
        start = time.process_time()
        for _ in range(WARM_REQUESTS // 10):
            request()
        return (time.process_time() - start) * 10_000 / WARM_REQUESTS

    rounds = [
        (
            cpu_ms(lambda: skill.respond(json.dumps(event).encode()), "$200"),
            cpu_ms(lambda: stock(event, None), "You have"),
        )
        for _ in range(10)
    ]
    ours_ms, stock_ms = (median(times) for times in zip(*rounds, strict=True))
    print(f"Warm request, CPU, storage stubbed: {ours_ms:.2f} ms, stock {stock_ms:.2f} ms")
    print(f"  {ours_ms / stock_ms:.2f} times (target {MOST_WARM})")
    return bool(ours_ms / stock_ms <= MOST_WARM)


def item_sizes() -> None:
    """A whole guided game of classic for four, by Alexa. It is played in memory, and then weighed as DynamoDB items."""
    store = MemoryStore()
    Family(Speaker("dog,cat,racecar,t-rex", "salary=100", edition="classic", guided=True, store=store)).play()
    name = aws.create_table()
    DynamoStore(name).restore("home", store.dump("home"), 0)
    sizes: dict[str, list[int]] = {}
    for page in boto3.client("dynamodb").get_paginator("scan").paginate(TableName=name):
        for item in page["Items"]:
            size = sum(len(field) + len(next(iter(value.values()))) for field, value in item.items())
            sizes.setdefault(item["sk"]["S"].partition("#")[0], []).append(size)
    commands = len(sizes["receipt"])
    # A transaction pays double for each started KB. The head is counted at its last and largest size.
    units = sum(2 * mean(math.ceil(size / 1024) for size in sizes[kind]) for kind in ("head", "entry", "receipt"))
    print(
        f"A classic game of {commands} commands, in bytes: "
        + ", ".join(f"{kind} {mean(each):.0f}" for kind, each in sizes.items())
    )
    print(f"  {units:.1f} write units a command; {sum(map(sum, sizes.values())) / 1e6:.1f} MB in all")


def main() -> bool:
    with aws.moto() as environment:
        os.environ.update(environment, BANKER_SKILL_ID="our-skill", STOCK_TABLE="stock")
        os.environ["BANKER_DYNAMODB_TABLE"] = aws.create_table()
        boto3.client("dynamodb").create_table(
            TableName="stock",
            BillingMode="PAY_PER_REQUEST",
            KeySchema=[{"AttributeName": "id", "KeyType": "HASH"}],
            AttributeDefinitions=[{"AttributeName": "id", "AttributeType": "S"}],
        )
        results = [cold_start(), warm_request()]
        item_sizes()
    return all(results)


if __name__ == "__main__":
    use_bytecode()
    sys.exit(0 if main() else 1)

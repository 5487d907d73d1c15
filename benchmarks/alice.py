"""Alice's function from a cold start, against moto and her 4.5 seconds."""

import json
import os
import subprocess
import sys
import time
from statistics import median

from testkit import aws
from testkit.alice import SETTINGS, Station, gateway_event, utterance
from testkit.bytecode import use_bytecode

STARTS = 11
MOST_SECONDS = 2.25  # half of her limit: the network and Lambda's own start need the rest

COLD = """
import json, sys, time
from skill.lambdas.alice import handler
for event in json.loads(sys.argv[1]):
    before = time.process_time()
    body = handler(event, None)["body"]
    print(json.dumps([body, time.process_time(), time.process_time() - before]), flush=True)
"""


def cold(*lines: str) -> list[tuple[str, float, float, float]]:
    """For each line: the response, and the seconds since the start, of CPU since the start, and of CPU for it alone."""
    alice = Station(None)
    events = json.dumps([gateway_event(alice.envelope(utterance(line))) for line in lines])
    start, command = time.perf_counter(), [sys.executable, "-c", COLD, events]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        answers = map(json.loads, process.stdout or ())
        return [(body, time.perf_counter() - start, so_far, alone) for body, so_far, alone in answers]


def main() -> int:
    with aws.moto() as environment:
        os.environ.update(environment | SETTINGS)
        os.environ["BANKER_DYNAMODB_TABLE"] = aws.create_table()
        cold("классика", "нет", "играют Барсик и Шарик", "начинаем")
        runs = [cold("Барсик покупает Нагатинскую", "отменить ход") for _ in range(STARTS)]
    if wrong := [first[0] for first, _ in runs if "60 рублей" not in first[0]]:
        raise SystemExit(f"Alice answered {wrong[0]}")
    seconds, cpu, warm = map(median, zip(*((first[1], first[2], then[3]) for first, then in runs), strict=True))
    print(f"Cold start to Alice's first purchase, median of {STARTS}: {seconds:.2f} s (target {MOST_SECONDS})")
    print(f"CPU for that: {cpu:.2f} s, and for the next command: {warm * 1000:.0f} ms")
    return int(seconds > MOST_SECONDS)


if __name__ == "__main__":
    use_bytecode()
    sys.exit(main())

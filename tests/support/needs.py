"""Fixtures for the slow things that a test may need. Each gives its mark to every test that uses it."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

from testkit.paths import ROOT
from tests.support.browsers import FLAGS, Devices
from tests.support.tools import require
from tests.support.voices import models_folder

TOOLS = ROOT / ".tools"
MARKS = {
    "chromium": "browser",
    "other_browser": "browser",
    "models": "models",
    "moto": "dynamodb",
    **dict.fromkeys(("uv", "pipx", "sam", "ask", "lambda_libraries", "esphome"), "installs"),
}
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
SHELL = "chromium-headless-shell"  # the same engine without a window's controls, for two thirds of the work


def pytest_itemcollected(item):
    for mark in {MARKS[name] for name in item.fixturenames if name in MARKS}:
        item.add_marker(mark)


@pytest.fixture(scope="session")
def chromium():
    """Launches a browser with these flags, for a `with` block. Only a `whole` one has permissions and a microphone."""
    path = os.environ.get("BANKER_TEST_CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    require(path, "Chromium")
    lightest = os.environ.get("BANKER_TEST_CHROMIUM") or shutil.which(SHELL) or path

    @contextmanager
    def launch(*flags, whole=False):
        with sync_playwright() as playwright:
            yield playwright.chromium.launch(executable_path=path if whole else lightest, args=[*FLAGS, *flags])

    return launch


@pytest.fixture(scope="module")
def browser(chromium):
    with chromium() as opened:
        yield opened


@pytest.fixture
def devices(browser):
    opened = Devices(browser)
    yield opened
    opened.close()


@pytest.fixture(scope="session")
def models():
    """The folder of the speech models."""
    return models_folder()


@pytest.fixture(scope="session")
def uv():
    return _installed("bin/uv", "uv (make install)")


@pytest.fixture(scope="session")
def pipx():
    return _installed("pipx/bin/pipx", "pipx (make pipx)")


@pytest.fixture(scope="session")
def esphome():
    return _installed("esphome/bin/esphome", "ESPHome (make esphome)")


@pytest.fixture(scope="session")
def sam(tmp_path_factory):
    """Runs the SAM CLI, and gives its output."""
    path = shutil.which("sam", path=f"{TOOLS / 'sam/bin'}{os.pathsep}{os.environ['PATH']}")
    require(path, "the SAM CLI (make sam)")
    folder = tmp_path_factory.mktemp("sam")
    # A recent check is on record, so SAM does not look for a newer version of itself.
    (folder / "metadata.json").write_text('{"lastVersionCheck": 4e9}')

    def run(*arguments):
        environment = os.environ | {"__SAM_CLI_APP_DIR": str(folder)}
        done = subprocess.run([path, *arguments], cwd=ROOT, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def ask():
    require(shutil.which("node"), "Node")
    return _installed("ask/node_modules/.bin/ask", "the ASK CLI (make ask)")


@pytest.fixture(scope="session")
def lambda_libraries(tmp_path_factory):
    """Packs the functions' code once, so that their libraries are in the cache and no later build needs an index."""
    has_python = (
        shutil.which("python3.13") and subprocess.run(["python3.13", "-V"], capture_output=True).returncode == 0
    )
    require(has_python, "python3.13 on PATH")
    archive = tmp_path_factory.mktemp("package") / "code.zip"
    subprocess.run(["python3.13", "-m", "deployment.package", archive], cwd=ROOT, check=True)


def _installed(path, what):
    require((TOOLS / path).exists(), what)
    return TOOLS / path

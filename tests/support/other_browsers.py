"""WebKit and Firefox, through Selenium. Playwright drives only its own builds of them."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.support.wait import WebDriverWait

from testkit.paths import ROOT
from tests.support.tools import require

PATIENCE = 30  # seconds
STILL_DRAWING = (ElementClickInterceptedException, ElementNotInteractableException, StaleElementReferenceException)
QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
}
NOTE_FAULTS = """
window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
"""
FIND = """
const [selector, text] = arguments;
const front = [...document.querySelectorAll("main, dialog[open]")].at(-1);
return [...front.querySelectorAll(selector)].find((each) =>
    each.getClientRects().length && `${each.textContent} ${each.getAttribute("aria-label")}`.includes(text)
    && each.getAttribute("aria-disabled") !== "true");
"""

# Each driver's path is given, so Selenium has nothing to download. These make sure of it.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true", SE_AVOID_BROWSER_DOWNLOAD="true")


@contextmanager
def firefox(home):
    browser = shutil.which("firefox-esr") or shutil.which("firefox")
    driver = shutil.which("geckodriver", path=f"{ROOT / '.tools/geckodriver/bin'}{os.pathsep}{os.environ['PATH']}")
    require(browser and driver, "Firefox and geckodriver")
    # Whatever is not for loopback goes to a proxy of ours that takes no connection.
    with socket.socket() as nowhere:
        nowhere.bind(("127.0.0.1", 0))
        options = webdriver.FirefoxOptions()
        options.binary_location = browser
        options.add_argument("--headless")
        options.proxy = webdriver.Proxy(
            dict.fromkeys(("httpProxy", "sslProxy"), "{}:{}".format(*nowhere.getsockname()))
        )
        for name, value in QUIET_FIREFOX.items():
            options.set_preference(name, value)
        service = webdriver.FirefoxService(driver, env=_environment(home, MOZ_CRASHREPORTER_DISABLE="1"))
        with webdriver.Firefox(options, service) as opened:
            yield opened


@contextmanager
def webkit(home):
    """Safari's engine. It has no headless mode, and nothing that calls home."""
    browser, driver = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None), shutil.which("WebKitWebDriver")
    require(browser and driver and shutil.which("Xvfb"), "webkit2gtk-driver and xvfb")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(browser)
    options.add_argument("--automation")
    with _display() as display:
        environment = _environment(home, DISPLAY=display, GDK_BACKEND="x11", WEBKIT_DISABLE_COMPOSITING_MODE="1")
        with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=environment)) as opened:
            yield opened


def _environment(home, **more):
    return {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8", **more}


@contextmanager
def _display():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1920x1080x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


class Window:
    """One of a browser's windows. Each step waits until it can be made, on the dialog in front or else on the page."""

    def __init__(self, driver, link, width, height, left=0):
        self._driver = driver
        driver.command_executor.client_config.timeout = 4 * PATIENCE
        if driver.current_url.startswith("http"):
            driver.switch_to.new_window("window")
        self._handle = driver.current_window_handle
        driver.set_window_rect(left, 0, width, height)
        driver.get(link)
        driver.execute_script(NOTE_FAULTS)

    def run(self, script, *arguments):
        self._driver.switch_to.window(self._handle)
        return self._driver.execute_script(script, *arguments)

    def sees(self, selector, text=""):
        return self._until(lambda: self.run(FIND, selector, text), f"{selector} with {text!r}")

    def click(self, selector, text=""):
        self._until(
            lambda: (found := self.run(FIND, selector, text)) and not found.click(), f"{selector} with {text!r}"
        )

    def tap(self, *names):
        for name in names:
            self.click("button:not(.touch)", name)

    def touch(self, space, *names):
        self.click(f".space[data-space={space}] > .touch")
        self.tap(*names)

    def type(self, selector, keys):
        self.sees(selector).send_keys(keys)

    def click_outside(self):
        self._driver.switch_to.window(self._handle)
        actions = webdriver.ActionChains(self._driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(2, 2).click()
        actions.perform()

    def _until(self, step, what):
        try:
            return WebDriverWait(self._driver, PATIENCE, 0.1, STILL_DRAWING).until(lambda _: step())
        except TimeoutException:
            shown = self.run("return [window.faults, document.body.innerText]")
            raise AssertionError(f"No {what}. The faults and the page: {shown}") from None

"""The machine's own Firefox and WebKitGTK, driven by Selenium, and kept from every host but loopback."""

import os
import shutil
import signal
import subprocess
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from selenium.webdriver.common.service import Service
from selenium.webdriver.firefox.options import Options as FirefoxOptions
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.firefox.webdriver import WebDriver as Firefox
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.webkitgtk.options import Options as WebKitOptions
from selenium.webdriver.webkitgtk.service import Service as WebKitService
from selenium.webdriver.webkitgtk.webdriver import WebDriver as WebKit

from devtools.hosting import QuietHandler, serving

# On top of geckodriver's own, which turn off updates and most reporting.
_FIREFOX_PREFERENCES: dict[str, str | int] = {
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
}


class Engine(NamedTuple):
    programs: tuple[str, ...]
    how_to_install: str
    launch: Callable[[Path], AbstractContextManager[WebDriver]]
    """Takes an empty folder, for the browser's home and the driver's log."""

    def is_installed(self) -> bool:
        return all(map(shutil.which, self.programs))


@contextmanager
def _firefox(folder: Path) -> Iterator[WebDriver]:
    with serving(_Refusal) as proxy:
        options = FirefoxOptions()
        options.binary_location = _path("firefox")
        options.add_argument("-headless")
        for name, value in (_FIREFOX_PREFERENCES | _firefox_proxy(proxy)).items():
            options.set_preference(name, value)
        service = FirefoxService(
            _path("geckodriver"),
            log_output=str(folder / "driver.log"),
            env=_environment(folder),
            popen_kw={"start_new_session": True},
        )
        with _ended_whole(service), Firefox(options, service) as driver:
            yield driver


@contextmanager
def _webkit(folder: Path) -> Iterator[WebDriver]:
    with serving(_Refusal) as proxy, _virtual_screen() as display:
        options = WebKitOptions()
        options.set_capability("proxy", _webkit_proxy(proxy))
        # The screen has no GPU, and no desktop to offer accessibility or settings.
        plain = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1", "GSETTINGS_BACKEND": "memory"}
        service = WebKitService(
            _path("WebKitWebDriver"),
            log_output=str(folder / "driver.log"),
            env=_environment(folder) | plain | {"DISPLAY": display, "DBUS_SESSION_BUS_ADDRESS": "disabled:"},
            popen_kw={"start_new_session": True},
        )
        with _ended_whole(service), WebKit(options, service) as driver:
            yield driver


ENGINES = {
    "firefox": Engine(
        ("firefox", "geckodriver"),
        "Install Firefox (sudo apt-get install firefox-esr), and put geckodriver on the PATH.",
        _firefox,
    ),
    "webkit": Engine(
        ("WebKitWebDriver", "Xvfb"), "Install WebKitGTK (sudo apt-get install webkit2gtk-driver xvfb).", _webkit
    ),
}


class _Refusal(QuietHandler):
    """A proxy that knows no method, so it answers every request with an error."""


def _firefox_proxy(proxy: str) -> dict[str, str | int]:
    """The proxy capability would come too late for what Firefox asks as it starts. Loopback is never proxied."""
    host, _, port = urlsplit(proxy).netloc.partition(":")
    settings: dict[str, str | int] = {"type": 1, "http": host, "http_port": int(port)}
    settings |= {"ssl": host, "ssl_port": int(port)}
    return {f"network.proxy.{name}": value for name, value in settings.items()}


def _webkit_proxy(proxy: str) -> dict[str, str | list[str]]:
    host = urlsplit(proxy).netloc
    return {"proxyType": "manual", "httpProxy": host, "sslProxy": host, "noProxy": ["127.0.0.1"]}


def _path(program: str) -> str:
    """Given no path, Selenium would download a program."""
    if not (path := shutil.which(program)):
        raise FileNotFoundError(program)
    return path


def _environment(folder: Path) -> dict[str, str]:
    return {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8"}


@contextmanager
def _ended_whole(service: Service) -> Iterator[None]:
    """A browser that hangs would outlive its driver."""
    try:
        yield
    finally:
        if process := getattr(service, "process", None):
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def _virtual_screen() -> Iterator[str]:
    """Xvfb picks a free display, and prints its number once it is ready."""
    command = [_path("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp", "-noreset"]
    with ExitStack() as stack:
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        if not (number := screen.stdout and screen.stdout.readline().strip()):
            raise RuntimeError("Xvfb did not start.")
        yield f":{number}"

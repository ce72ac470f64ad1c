"""Driving a stock Firefox over WebDriver BiDi. Playwright drives only its own patched build."""

import json
import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
import websocket


def find_firefox():
    return shutil.which("firefox-esr") or shutil.which("firefox")


class Tab:
    """The few methods of a Playwright page that the site's tests use."""

    def __init__(self, connection):
        self.connection = connection
        self.errors = []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.connection.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (message := json.loads(self.connection.recv()))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def goto(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def set_viewport_size(self, size):
        self.send("browsingContext.setViewport", context=self.context, viewport=size)

    def evaluate(self, function):
        reply = self.send(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await ({function})() ?? null))()",
            target={"context": self.context},
            awaitPromise=True,
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])


@contextmanager
def firefox_tab(profile):
    if not find_firefox():
        (pytest.fail if os.environ.get("BLR_REQUIRE_FIREFOX") else pytest.skip)("no Firefox found")
    command = [find_firefox(), "--headless", "--profile", profile, "--remote-debugging-port=0"]
    log = profile / "log"
    with (
        log.open("w") as output,
        subprocess.Popen(command, stdout=output, stderr=output) as firefox,
    ):
        try:
            while not (found := re.search(r"ws://\S+(?=\n)", log.read_text())):
                assert firefox.poll() is None, log.read_text()
                time.sleep(0.1)
            address = f"{found[0]}/session"
            yield Tab(websocket.create_connection(address, timeout=120, suppress_origin=True))
        finally:
            firefox.terminate()

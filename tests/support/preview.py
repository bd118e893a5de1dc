"""`rulekeeper serve`, running."""

import json
import re
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection
from urllib.error import HTTPError
from urllib.parse import quote, urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest


class Preview:
    def __init__(self, url):
        self.url = url

    def get(self, path):
        """The file without the preview's own additions, or None if it is not found."""
        try:
            with build_opener(ProxyHandler({})).open(self.url + quote(path), timeout=30) as response:
                return response.read().partition(b"<!-- preview -->")[0]
        except HTTPError as error:
            error.close()
            if error.code != 404:
                raise
            return None

    def post(self, action, request, **headers):
        """Asks as the preview's own page does, but for `headers`. Returns the status and the answer."""
        with closing(HTTPConnection(urlsplit(self.url).netloc, timeout=30)) as connection:
            connection.request("GET", "/rules/")
            token = re.search(rb'data-preview-token="(.*?)"', connection.getresponse().read())[1]
            own = {"Origin": self.url.rstrip("/"), "Rulekeeper-Token": token}
            sent = own | {name.replace("_", "-"): value for name, value in headers.items()}
            body = request if isinstance(request, bytes) else json.dumps(request).encode()
            connection.request("POST", f"/.preview/{action}", body, {k: v for k, v in sent.items() if v})
            response = connection.getresponse()
            return response.status, json.load(response)

    def wait_for(self, path, text):
        deadline = time.monotonic() + 30
        while text.encode() not in (self.get(path) or b""):
            assert time.monotonic() < deadline, f"{path} never showed {text}"
            time.sleep(0.02)


@pytest.fixture
def preview():
    """`preview(project)` starts one."""
    processes = []

    def start(project):
        command = [sys.executable, "-m", "rulekeeper", "serve", "--port", "0"]
        processes.append(subprocess.Popen(command, cwd=project.root, stdout=subprocess.PIPE, text=True))
        return Preview(re.search(r"http://\S+", processes[-1].stdout.readline())[0])

    yield start
    for process in processes:
        process.terminate()
        process.communicate()

"""`rulekeeper serve`, running."""

import re
import subprocess
import sys
import time
from urllib.error import HTTPError
from urllib.parse import quote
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

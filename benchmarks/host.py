"""A static host that compresses, counts what it sends, and can be as slow as a phone's link."""

import gzip
import time
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Lock, Thread
from typing import Any

BYTES_A_SECOND = 1_600_000 / 8
ROUND_TRIP = 0.15
_PACKET = 1460


class Link:
    """What all the connections share."""

    def __init__(self) -> None:
        self.slow = False
        self.sent: list[tuple[str, int]] = []
        self._wire = Lock()

    @property
    def kilobytes(self) -> float:
        return sum(size for _, size in self.sent) / 1000

    def carry(self, size: int) -> None:
        if self.slow:
            with self._wire:
                time.sleep(size / BYTES_A_SECOND)


class SlowHost(SimpleHTTPRequestHandler):
    """Throttles here and not in the browser, which would leave Pagefind's worker out."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, link: Link, *arguments: Any, directory: str) -> None:
        self._link = link
        with suppress(ConnectionError):  # the page was closed
            super().__init__(*arguments, directory=directory)

    def do_GET(self) -> None:
        file = Path(self.translate_path(self.path))
        file = file / "index.html" if file.is_dir() else file
        if not file.is_file():
            return self.send_error(404)
        body = gzip.compress(file.read_bytes(), 6)
        self._link.sent.append((self.path, len(body)))
        time.sleep(ROUND_TRIP * self._link.slow)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(file))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        for start in range(0, len(body), _PACKET):
            packet = body[start : start + _PACKET]
            self._link.carry(len(packet))
            self.wfile.write(packet)
        return None

    def log_message(self, format: str, *arguments: Any) -> None:
        pass


def host(site: Path, link: Link) -> str:
    """The address of the site's front page."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SlowHost, link, directory=str(site)))
    Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/"

"""Serves the preview on this computer only."""

import mimetypes
import os
import secrets
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

from msgspec import json

from rulekeeper.preview.actions import most_bytes
from rulekeeper.preview.session import Session
from rulekeeper.project import RULES
from rulekeeper.render.shell.assets import web_address
from rulekeeper.render.templating import render

_OWN = "/.preview/"
_MOST_PROBLEMS = 50
_TYPES = mimetypes.MimeTypes()  # Python's own table: Windows' registry may call JavaScript plain text


class PreviewServer(ThreadingHTTPServer):
    request_queue_size = 128
    allow_reuse_address = os.name != "nt"  # there it would let a second preview share the port
    allow_reuse_port = False
    session: Session

    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.token = secrets.token_urlsafe()  # only this run's own pages know it


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: PreviewServer

    def handle(self) -> None:
        with suppress(ConnectionError):  # the browser has moved on
            super().handle()

    def do_GET(self) -> None:
        session = self.server.session
        url = urlsplit(self.path)
        if not self._has_own_host():
            self._send(HTTPStatus.FORBIDDEN, b"Open the preview at 127.0.0.1 or localhost.", "text/plain")
        elif url.path == f"{_OWN}version" and url.query.isdecimal():
            session.wait_for_change(int(url.query), 30)
            self._send(HTTPStatus.OK, str(session.version).encode(), "text/plain")
        else:
            self._send_file(url.path)

    def do_POST(self) -> None:
        url, length = urlsplit(self.path), self.headers.get("Content-Length", "")
        action = url.path.removeprefix(_OWN)
        if not self._is_from_own_page():
            self._refuse(
                HTTPStatus.FORBIDDEN, "Nothing was saved: this page is not from this preview. Reload it."
            )
        elif not (length.isdecimal() and len(length) < 20):
            self._refuse(HTTPStatus.LENGTH_REQUIRED, "The request does not say how long it is.")
        elif int(length) > most_bytes(action):
            self._refuse(
                HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"That is over {most_bytes(action) // 10**6} MB."
            )
            while self.rfile.read1(1 << 20):  # a browser reads no answer until it has sent everything
                pass
        elif len(body := self.rfile.read(int(length))) == int(length):
            answer = self.server.session.act(action, url.query, body)
            self._send(HTTPStatus.OK, json.encode(answer), "application/json")

    def _has_own_host(self) -> bool:
        """Returns whether the request names this computer.

        Another site could otherwise point a name of its own at this port, and read unpublished rules.
        """
        return self.headers.get("Host", "").partition(":")[0] in ("127.0.0.1", "localhost")

    def _is_from_own_page(self) -> bool:
        token = self.headers.get("Rulekeeper-Token", "")
        return (
            self._has_own_host()
            and self.headers.get("Origin") == f"http://{self.headers['Host']}"
            and secrets.compare_digest(token.encode(), self.server.token.encode())
        )

    def _refuse(self, status: HTTPStatus, fault: str) -> None:
        self.close_connection = True  # the request's body stays unread
        self._send(status, json.encode({"fault": fault}), "application/json")

    def _send_file(self, asked: str) -> None:
        session = self.server.session
        version = session.version
        # The site answers at the top, and also under the sub-path where it will be published.
        published = urlsplit(session.site_url or "/").path
        for path in dict.fromkeys(unquote(asked.removeprefix(prefix)) for prefix in ("/", published)):
            path += "index.html" if path.endswith("/") or not path else ""
            if (content := session.read(path)) is not None:
                kind = _TYPES.guess_type(path)[0] or "application/octet-stream"
                self._send(
                    HTTPStatus.OK,
                    self._with_tools(content, version, path) if kind == "text/html" else content,
                    kind,
                )
                return
            if "." not in path.rpartition("/")[2] and session.read(f"{path}/index.html"):
                self._send(HTTPStatus.FOUND, b"", "text/plain", f"{asked}/")
                return
        self._send(
            HTTPStatus.NOT_FOUND, self._with_tools(session.read("404.html") or b"", version), "text/html"
        )

    def _with_tools(self, page: bytes, version: int, path: str = "") -> bytes:
        session = self.server.session
        tools = render(
            "shell/preview.html",
            web=f"/{web_address()}",
            version=version,
            token=self.server.token,
            undoable=session.undoable,
            problems=sorted(session.problems, key=lambda problem: problem.severity != "error"),
            most=_MOST_PROBLEMS,
            rules=RULES,
            is_frozen=session.is_frozen(path),
        )
        return page + tools.encode()

    def _send(self, status: HTTPStatus, body: bytes, kind: str, location: str | None = None) -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8" if kind.startswith("text/") else kind)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Frame-Options", "SAMEORIGIN")  # or another site could put its buttons under a tap
        if self.close_connection:
            self.send_header("Connection", "close")
        if location:
            self.send_header("Location", location)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Logs nothing: the terminal is for the keeper's problems."""

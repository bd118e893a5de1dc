"""Real Chromium, and a static host that serves a built site under a sub-path."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from scripts.chromium import installed_chromium

PREFIX = "/club/rules/"
PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}

expect.set_options(timeout=30_000)  # only a failure waits so long, and a busy machine is no failure


class StaticHost(SimpleHTTPRequestHandler):
    """Behaves like GitHub Pages."""

    def translate_path(self, path):
        return super().translate_path(path[len(PREFIX) - 1 :] if path.startswith(PREFIX) else "/nowhere")

    def send_error(self, code, message=None, explain=None):
        with open(f"{self.directory}/404.html", "rb") as file:
            body = file.read()
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self):
        del self.headers["If-Modified-Since"]  # tests rebuild within the second that it can tell apart
        super().do_GET()

    def end_headers(self):
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, *arguments):
        pass


class QuietServer(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request, address):
        """A browser that leaves a page drops its connections."""


@pytest.fixture
def host():
    """`host(project)` gives the address of its front page."""
    servers = []

    def serve(project, handler=StaticHost):
        server = QuietServer(("127.0.0.1", 0), partial(handler, directory=str(project.site)))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        servers.append(server)
        return f"http://127.0.0.1:{server.server_port}{PREFIX}"

    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=installed_chromium())


@pytest.fixture
def page(browser, host):
    """A phone, closed before its hosts are. A test that expects an error clears `page.errors`."""
    context = browser.new_context(viewport=PHONE, has_touch=True, service_workers="block")
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    context.set_default_timeout(30_000)
    page = context.new_page()
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("console", lambda message: message.type == "error" and page.errors.append(message.text))
    yield page
    context.close()
    assert page.errors == [], page.errors

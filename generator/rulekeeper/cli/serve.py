"""rulekeeper serve"""

import argparse
import sys
from contextlib import closing, suppress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000, metavar="N", help="8000 unless given")


def run(options: argparse.Namespace) -> int:
    from rulekeeper.preview.server import PreviewServer
    from rulekeeper.preview.session import Session

    try:
        server = PreviewServer(options.port)
    except (OSError, OverflowError) as error:
        print(f"Port {options.port} cannot be used ({error}). Choose another with --port.", file=sys.stderr)
        return 1
    with server, closing(Session()) as server.session:
        print(f"Previewing at http://127.0.0.1:{server.server_port}/ (Ctrl+C stops it)", flush=True)
        with suppress(KeyboardInterrupt):
            server.serve_forever()
    return 0

"""Packs the installed Rulekeeper as a wheel, so that a project can carry the very copy that made it."""

import base64
import csv
import hashlib
import io
import zipfile
from importlib.metadata import distribution
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_WHEEL = "Wheel-Version: 1.0\nGenerator: rulekeeper\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def own_wheel() -> tuple[str, bytes]:
    """Packs the running Rulekeeper as a wheel, and returns its file name and content."""
    installed = distribution("rulekeeper")
    release = f"rulekeeper-{installed.version}"
    info = f"{release}.dist-info"
    files = {f"rulekeeper/{name}": content for name, content in files_under(_PACKAGE).items()}
    files[f"{info}/WHEEL"] = _WHEEL.encode()
    for name in ("METADATA", "entry_points.txt"):
        files[f"{info}/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{info}/RECORD"] = _record(files, f"{info}/RECORD")

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            # A bare ZipInfo has a fixed date, so the same Rulekeeper always gives the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return f"{release}-py3-none-any.whl", packed.getvalue()


def files_under(folder: Path) -> dict[str, bytes]:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and path.parent.name != "__pycache__"
    }


def _record(files: dict[str, bytes], own_name: str) -> bytes:
    record = io.StringIO()
    rows = csv.writer(record)
    for name, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
        rows.writerow([name, f"sha256={digest.decode()}", len(content)])
    rows.writerow([own_name, "", ""])
    return record.getvalue().encode()

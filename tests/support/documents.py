"""Word files, workbooks and archives to import, and the result of importing them."""

import io
import re
import tempfile
import zipfile
from pathlib import Path

import openpyxl
from rulekeeper.importers import import_document
from rulekeeper.read.document import read_document

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


class Result:
    """An import, and what the reader makes of it."""

    def __init__(self, name, content, target=None):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, name)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
            imported = import_document(path, target and Path(target))
        self.markdown, self.pictures, self.problems = imported.markdown, imported.pictures, imported.problems
        document, self.reading_problems = read_document("rules.md", "rules.md", self.markdown)
        self.sections = document.sections
        self.clauses = [clause for section in self.sections for clause in section.clauses]
        self.texts = [clause.text for clause in self.clauses]
        self.codes = [problem.code for problem in self.problems]
        self.headings = re.findall(r"(?m)^#+ .*", self.markdown)
        tables = (table for section in self.sections for table in section.tables)
        self.tables = [[list(table.header), *(list(row.cells) for row in table.rows)] for table in tables]


def archive(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in files.items():
            zipped.writestr(name, content)
    return packed.getvalue()


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs, style="", item=None):
    """`item` is the list's id and the depth."""
    properties = f'<w:pStyle w:val="{style}"/>' if style else ""
    if item:
        properties += f'<w:numPr><w:ilvl w:val="{item[1]}"/><w:numId w:val="{item[0]}"/></w:numPr>'
    content = "".join(piece if piece.startswith("<w:") else run(piece) for piece in runs)
    return f"<w:p><w:pPr>{properties}</w:pPr>{content}</w:p>"


def word_file(*body, files=None, **parts):
    """Each keyword is a part, such as `footnotes`, with what its root element holds."""
    parts = {"document": f"<w:body>{''.join(body)}</w:body>", "styles": "", **parts}
    spaces = f'xmlns:w="{WORD}" xmlns:r="{RELATIONSHIPS}"'
    xml = {f"word/{name}.xml": f"<w:{name} {spaces}>{inner}</w:{name}>" for name, inner in parts.items()}
    return archive(xml | (files or {}))


def workbook(sheets, edit=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    edit(book)
    packed = io.BytesIO()
    book.save(packed)
    return packed.getvalue()

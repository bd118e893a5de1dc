"""Draws small PDFs for tests. Places are in points from the top left of a page of 600 by 800."""

FONTS = {"plain": "Helvetica", "bold": "Helvetica-Bold", "italic": "Helvetica-Oblique"}
FILLER = "The rest of this line only fills the page with some ordinary text."


def text(x, y, words, *, size=10, font="plain", state=""):
    """`state` holds more operators, such as `1 g` for white."""
    typed = words.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)")
    return f"q BT {state} /{font} {size} Tf {x} {800 - y} Td ({typed}) Tj ET Q\n"


def lines(x, y, *typed, **look):
    return "".join(text(x, y + 12 * index, line, **look) for index, line in enumerate(typed))


def heading(y, words, size=16, x=50):
    return text(x, y, words, size=size, font="bold")


def table(y, columns, *rows, header=True, pitch=16):
    """Stores each cell whole, as word processors do. A `/` between spaces wraps a cell."""
    drawn = ""
    for index, row in enumerate(rows):
        cells = [cell.split(" / ") for cell in row]
        font = "bold" if header and not index else "plain"
        drawn += "".join(
            lines(x, y, *cell, font=font) for x, cell in zip(columns, cells, strict=True) if cell[0]
        )
        y += pitch + 12 * (max(map(len, cells)) - 1)
    return drawn


def box(x, y, width, height, grey=0):
    return f"q {grey} g {x} {800 - y - height} {width} {height} re f Q\n"


def image(x, y, width, height):
    """Black and white stripes."""
    inline = f"BI /W 1 /H 400 /BPC 8 /CS /G /F /AHx ID {'00ff' * 200}> EI"
    return f"q {width} 0 0 {height} {x} {800 - y - height} cm {inline} Q\n"


def pdf(*pages, page_keys="", trailer=""):
    fonts = " ".join(
        f"/{key} <</Type /Font /Subtype /Type1 /BaseFont /{name} /Encoding /WinAnsiEncoding>>"
        for key, name in FONTS.items()
    )
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<</Type /Catalog /Pages 2 0 R>>", f"<</Type /Pages /Count {len(pages)} /Kids [{kids}]>>"]
    for content in pages:
        objects.append(
            f"<</Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Resources <</Font <<{fonts}>>>> "
            f"/Contents {len(objects) + 2} 0 R {page_keys}>>"
        )
        objects.append(f"<</Length {len(content)}>>\nstream\n{content}\nendstream")
    body, offsets = "%PDF-1.4\n", ""
    for number, content in enumerate(objects, 1):
        offsets += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    end = f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n{offsets}"
    end += f"trailer\n<</Size {len(objects) + 1} /Root 1 0 R {trailer}>>\nstartxref\n{len(body)}\n%%EOF\n"
    return (body + end).encode("cp1252")

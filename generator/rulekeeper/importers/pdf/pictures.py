"""Finds a book's illustrations and diagrams, and draws each as a PNG or JPEG file."""

from collections import Counter
from contextlib import closing
from io import BytesIO
from typing import Any

from rulekeeper.importers.pdf.graphics import Graphics
from rulekeeper.importers.pdf.model import Box, PdfPage, Picture, Span

_SMALLEST = 30  # points; anything less is an icon or an ornament
_MOST_PIXELS = 1_400  # along the longer side
_FEWEST_CURVES = 4  # in a drawing
_MOST_SHAPES = 3_000
_LABEL_WORDS = 4  # a longer line over a picture is text, and the picture its background


def find_pictures(graphics: Graphics, spans: list[Span], page: Box) -> list[Picture]:
    """Finds the images and groups of drawn shapes that are no background to text, icons included."""
    prose = [span for span in spans if len(span.words) > _LABEL_WORDS]

    def is_clear(box: Box) -> bool:
        return sum(box.holds(span.box) for span in prose) < 2 and box.width * box.height > 0

    def is_backdrop(box: Box) -> bool:
        under = [span.box for span in spans if box.holds(span.box)]
        return sum(text.width * text.height for text in under) > box.width * box.height * 0.15

    images = [
        box for box in (_inside(image, page) for image in graphics.images[:_MOST_SHAPES]) if is_clear(box)
    ]
    curves = [
        box for box in (_inside(curve, page) for curve in graphics.curves[:_MOST_SHAPES]) if is_clear(box)
    ]
    drawings = [box for box, count in _grouped(curves, 8) if count >= _FEWEST_CURVES and is_large(box)]
    return [
        Picture(box) for box, _ in _grouped(images + drawings, 1) if is_clear(box) and not is_backdrop(box)
    ]


def is_large(box: Box) -> bool:
    return min(box.width, box.height) >= _SMALLEST


def name_pictures(pages: list[PdfPage]) -> None:
    """Keeps those that are large enough and not a part of the pages' design, and gives each a name."""
    places = Counter(_place(picture.box) for page in pages for picture in page.pictures)
    for page in pages:
        page.pictures = [
            Picture(picture.box, f"{page.number}-{index}.png")
            for index, picture in enumerate(page.pictures)
            if is_large(picture.box) and places[_place(picture.box)] < max(3, len(pages) / 5)
        ]


def draw_picture(document: Any, page: PdfPage, box: Box) -> bytes:
    """Draws a picture as the page shows it, so that what is cropped or covered stays so."""
    with closing(document[page.number - 1]) as loaded:
        loaded.set_rotation(page.rotation)
        margins = (box.left, page.box.bottom - box.bottom, page.box.right - box.right, box.top)
        scale = min(2, _MOST_PIXELS / max(box.width, box.height))
        image = loaded.render(scale=scale, crop=margins, draw_annots=False).to_pil()
    saved = BytesIO()
    if image.getcolors(2_000) and image.convert("L").entropy() < 4:
        image.save(saved, "PNG")
    else:
        image.save(saved, "JPEG", quality=82)
    return saved.getvalue()


def _place(box: Box) -> tuple[int, ...]:
    return tuple(round(edge / 3) for edge in (box.left, box.top, box.right, box.bottom))


def _inside(box: Box, page: Box) -> Box:
    left, top = max(box.left, 0), max(box.top, 0)
    return Box(left, top, max(min(box.right, page.right), left), max(min(box.bottom, page.bottom), top))


def _grouped(boxes: list[Box], reach: float) -> list[tuple[Box, int]]:
    """Merges the boxes that touch one another, and counts how many went into each."""
    groups: list[tuple[Box, int]] = []
    for box in boxes:
        count = 1
        while near := [
            group for group in groups if min(group[0].shared_width(box), group[0].shared_height(box)) > -reach
        ]:
            groups = [group for group in groups if group not in near]
            box = Box.around(map(Picture, [box, *(other for other, _ in near)]))
            count += sum(number for _, number in near)
        groups.append((box, count))
    return groups

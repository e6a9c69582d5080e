"""Reading a PDF back, with another program's code than wrote it."""

import pypdfium2


def pdf_pages(path):
    """Each page's text, on one line."""
    with pypdfium2.PdfDocument(path) as pdf:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]


def pdf_text_boxes(path):
    """Left, bottom, right and top of each piece of text, page by page."""
    with pypdfium2.PdfDocument(path) as pdf:
        pages = [page.get_textpage() for page in pdf]
        return [[page.get_rect(n) for n in range(page.count_rects())] for page in pages]

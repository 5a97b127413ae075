"""PDF and PNG through typst. The same input gives the same bytes."""

import json

from kletka.drawing.svg import Picture

# Whatever users wrote arrives as JSON in `data`, never as typst source, so it stays text.
_PREAMBLE = """\
#set document(date: none)
#let data = json(bytes(sys.inputs.data))
#let picture(svg, ..options) = image(bytes(svg), format: "svg", ..options)
"""

_ONE_PICTURE = """\
#set page(width: data.width * 1pt, height: data.height * 1pt, margin: 0pt)
#picture(data.svg, width: 100%, height: 100%)
"""

_CHARACTERS = """\
#set page(width: 24pt, height: 24pt, margin: 4pt)
#for character in data { page(character) }
"""
_NO_CHARACTER = "\U0010ffff"

_POINTS_PER_MM = 72 / 25.4


def render(template: str, data: object) -> bytes:
    """The PDF of typst source that reads `data`, where a `Picture` is drawn by `picture(...)`."""
    return _compile(template, data, "pdf")[0]


def render_pages(template: str, data: object, *, ppi: float = 72) -> list[bytes]:
    """What `render` would print, as one PNG for each page."""
    return _compile(template, data, "png", ppi)


def picture_pdf(picture: Picture, width_mm: float) -> bytes:
    """One page, exactly as large as the picture."""
    return render(_ONE_PICTURE, _page_of(picture, width_mm * _POINTS_PER_MM))


def picture_png(picture: Picture, width_pixels: int = 1200) -> bytes:
    return render_pages(_ONE_PICTURE, _page_of(picture, width_pixels))[0]


def unprintable(text: str) -> list[str]:
    """The characters that no font has. Typst draws each as the same box as one that Unicode lacks."""
    characters = [each for each in dict.fromkeys(text) if not (each.isspace() or " " < each <= "~")]
    if not characters:
        return []
    box, *drawn = render_pages(_CHARACTERS, [_NO_CHARACTER, *characters])
    return [character for character, shape in zip(characters, drawn, strict=True) if shape == box]


def _page_of(picture: Picture, width: float) -> dict[str, object]:
    return {"svg": picture, "width": width, "height": width * picture.height / picture.width}


def _compile(template: str, data: object, kind: str, ppi: float | None = None) -> list[bytes]:
    import typst

    # Bytes of a command line that are not UTF-8 become "?" rather than stop the sheet.
    text = json.dumps(data, default=str, ensure_ascii=False).encode(errors="replace").decode()
    compiler = typst.Compiler(
        (_PREAMBLE + template).encode(), ignore_system_fonts=True, sys_inputs={"data": text}
    )
    output = compiler.compile(format="png" if kind == "png" else "pdf", ppi=ppi)
    assert output is not None
    return output if isinstance(output, list) else [output]

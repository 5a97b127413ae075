"""What every page that prints sheets shares: the fields for paper, the preview and the download."""

from base64 import b64encode
from collections.abc import Sequence
from typing import Any, Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from kletka.drawing.sheets import MAX_PER_PAGE, MAX_TITLE, Chapter, Layout, Paper, preview, sheets
from kletka.web.needs import Heavy
from kletka.web.responses import download

PREVIEW_ITEMS = 48  # a page of the smallest answers


class PaperForm(BaseModel):
    """A page adds its own fields, and `chapters`, which runs in a helper process."""

    title: str = Field("", max_length=MAX_TITLE)
    paper: str = Field("", max_length=40)
    per_page: int | None = Field(None, ge=1, le=MAX_PER_PAGE)
    name_line: bool = False
    answers: Literal["end", "none", "only"] = "end"
    book: bool = False
    seed: int = Field(1, ge=0, lt=2**63)

    def chapters(self, sample: bool) -> Sequence[Chapter]:
        """With `sample`, a chapter's items after the first `PREVIEW_ITEMS` are not seen, only counted."""
        raise NotImplementedError

    def layout(self) -> Layout:
        paper = Paper.parse(self.paper) if self.paper.strip() else None
        return Layout(self.title, paper, self.per_page, self.name_line, self.answers, self.book)


class Preview(BaseModel):
    pages: list[str] = Field(description="PNG images, as data URLs")


def add_sheet_routes(router: APIRouter, path: str, form_type: Any, filename: str) -> None:
    """`POST path` answers a `PaperForm` with its PDF, and `POST path/preview` with pictures."""

    @router.post(path, response_class=Response, responses={200: {"content": {"application/pdf": {}}}})
    async def print_sheets(form: form_type, heavy: Heavy) -> Response:
        return download(await heavy.run(_pdf, form), filename)

    @router.post(f"{path}/preview")
    async def preview_sheets(form: form_type, heavy: Heavy) -> Preview:
        pages = await heavy.run(_preview, form)
        return Preview(pages=[f"data:image/png;base64,{b64encode(png).decode()}" for png in pages])


def _pdf(form: PaperForm) -> bytes:
    layout = form.layout()
    return sheets(form.chapters(sample=False), layout)


def _preview(form: PaperForm) -> list[bytes]:
    layout = form.layout()
    return preview(form.chapters(sample=True), layout)

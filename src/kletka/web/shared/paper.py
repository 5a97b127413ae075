"""The routes of a page that prints sheets."""

from typing import Any

from fastapi import APIRouter, Response

from kletka.app.paper import Preview, pdf_of, preview_of
from kletka.web.shared.responses import download
from kletka.web.shared.visit import Visiting


def add_sheet_routes(router: APIRouter, path: str, form_type: Any, stem: str) -> None:
    """`POST path` answers a `PaperForm` with its PDF, and `POST path/preview` with pictures."""

    @router.post(path, response_class=Response, responses={200: {"content": {"application/pdf": {}}}})
    async def print_sheets(form: form_type, visit: Visiting) -> Response:
        return download(await visit.long.run(pdf_of, form), form.filename(stem))

    @router.post(f"{path}/preview")
    async def preview_sheets(form: form_type, visit: Visiting) -> Preview:
        return await visit.long.run(preview_of, form)

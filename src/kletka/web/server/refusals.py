"""Errors as a visitor sees them: a page, or under /api the JSON `{"error": "a sentence"}`."""

from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from kletka.errors import BusyError, ConflictError, KletkaError, NotFoundError, StoreError
from kletka.messages import Message, say
from kletka.web.shared.responses import page

_STATUS = {NotFoundError: 404, ConflictError: 409, BusyError: 429, StoreError: 507}
_PROTOCOL = {404: "web.errors.no-such-page", 405: "web.errors.no-such-page"}


class Refusal(BaseModel):
    error: str


def explain_errors(app: FastAPI) -> None:
    @app.exception_handler(KletkaError)
    async def ours(request: Request, error: KletkaError) -> Response:
        status = next((status for kind, status in _STATUS.items() if isinstance(error, kind)), 422)
        response = _refuse(request, status, error.describe())
        if isinstance(error, BusyError):
            response.headers["retry-after"] = str(error.retry_after)
        return response

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        reasons = dict.fromkeys(_fault(fault).describe() for fault in error.errors()[:5])
        return _refuse(request, 422, " ".join(reasons))

    @app.exception_handler(UnicodeEncodeError)
    async def half_a_character(request: Request, error: UnicodeEncodeError) -> Response:
        # JSON can spell a lone surrogate, which nothing can store or send back.
        return _refuse(request, 400, say("web.errors.unreadable"))

    @app.exception_handler(HTTPException)
    async def protocol(request: Request, error: HTTPException) -> Response:
        reason = say(_PROTOCOL.get(error.status_code, "web.errors.unreadable"))
        response = _refuse(request, error.status_code, error.detail if error.status_code == 413 else reason)
        response.headers.update(error.headers or {})
        return response


def _fault(fault: Mapping[str, Any]) -> Message:
    """One of Pydantic's complaints, with the bound that was passed if there is one."""
    field = ".".join(map(str, fault["loc"][1:] or fault["loc"]))[:80]
    for bound, limit in fault.get("ctx", {}).items():
        if bound in ("le", "ge", "max_length"):
            return Message(f"web.errors.bounds.{bound}", field=field, limit=limit)
    return Message("web.errors.invalid", field=field)


def _refuse(request: Request, status: int, reason: str) -> Response:
    reason = reason.encode(errors="replace").decode()
    if request.scope["path"].startswith("/api/") and "text/html" not in request.headers.get("accept", ""):
        return JSONResponse({"error": reason}, status)
    return page(request, "shared/error.html", status, reason=reason)

"""A teacher's classes: their pages, and the routes that open, watch and delete them."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from kletka.app.classes import homework, looking, marking, table, teaching
from kletka.app.matches.setup import MAX_NAME
from kletka.web.shared.invitation import invitation, public_address
from kletka.web.shared.responses import download, page
from kletka.web.shared.visit import Visiting

router = APIRouter(tags=["classes"])


@router.get("/teach/classes", include_in_schema=False)
async def classes_page(request: Request, visit: Visiting) -> Response:
    listed = await visit.runner.call(teaching.classes, visit)
    return page(request, "teach/classes.html", classes=listed)


@router.get("/teach/classes/{group}", include_in_schema=False)
async def class_page(request: Request, group: str, visit: Visiting) -> Response:
    found = await visit.runner.call(table.table, visit, group)
    code, served, setup = found.group.code, visit.bench.has_rooms, found.play.setup
    return page(
        request,
        "teach/class.html",
        table=found,
        max_name=MAX_NAME,
        set_address=teaching.address_of(str(setup.task_set), setup.title, setup.seed, setup.same),
        key=teaching.key_of(found.group),
        invitation=invitation(request, code) if code and served else None,
        public=public_address(request) if served else None,
        fragment=homework.fragment_of(found.group, found.play.hints),
    )


@router.post("/api/classes")
async def open_class(chosen: teaching.Chosen, visit: Visiting) -> teaching.Opened:
    return await teaching.open_class(visit, chosen)


@router.post("/api/classes/claim")
async def claim_class(asked: teaching.Claim, visit: Visiting) -> teaching.Opened:
    """Reach a class from this browser too, by its teacher's key."""
    return await visit.runner.call(teaching.claim, visit, asked)


@router.post("/api/classes/{group}/leave", status_code=204)
async def leave_class(group: str, visit: Visiting) -> None:
    """Close a class to this browser. Its key opens it again."""
    await visit.runner.call(teaching.leave, visit, group)


@router.post("/api/classes/{group}/hints", status_code=204)
async def allow_hints(group: str, hints: teaching.Hints, visit: Visiting) -> None:
    await visit.runner.call(teaching.allow_hints, visit, group, hints)


@router.post("/api/classes/{group}/name", status_code=204)
async def name_class(group: str, asked: teaching.Naming, visit: Visiting) -> None:
    """Such as 5B, to tell it from another with the same set. An empty name takes it off."""
    await visit.runner.call(teaching.rename, visit, group, asked)


@router.get(
    "/api/classes/{group}/table", response_class=Response, responses={200: {"content": {"text/csv": {}}}}
)
async def class_table(group: str, visit: Visiting) -> Response:
    return download(await visit.runner.call(table.as_csv, visit, group), f"class-{group[:6]}.csv")


@router.get("/api/classes/{group}/pupils/{round}/tasks/{task}")
async def pupils_work(
    group: str, round: str, task: int, visit: Visiting, step: Annotated[int | None, Query(ge=0)] = None
) -> looking.Moment:
    return await visit.runner.call(looking.look, visit, group, round, task, step)


@router.post("/api/classes/{group}/homework")
async def take_in_homework(group: str, pasted: homework.Pasted, visit: Visiting) -> list[marking.Fate]:
    return await marking.take_in(visit, group, pasted)


@router.delete("/api/classes/{group}/pupils/{round}", status_code=204)
async def remove_pupil(group: str, round: str, visit: Visiting) -> None:
    await visit.runner.call(teaching.remove_pupil, visit, group, round)


@router.delete("/api/classes/{group}", status_code=204)
async def delete_class(group: str, visit: Visiting) -> None:
    """With its pupils' names and work."""
    await teaching.delete(visit, group)

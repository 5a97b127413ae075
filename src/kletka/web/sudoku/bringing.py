"""The solver's requests that carry a photo or a file, and so may be larger than others."""

from fastapi import APIRouter

from kletka.app.sudoku import files, photos
from kletka.web.shared.bodies import takes_up_to
from kletka.web.shared.visit import Visiting

MAX_UPLOAD_BYTES = 5_200_000  # the largest `Photo`

router = APIRouter(tags=["sudoku"])


@router.post("/api/sudoku/scan")
@takes_up_to(MAX_UPLOAD_BYTES)
async def scan(photo: photos.Photo, visit: Visiting) -> photos.Reading:
    """Read the puzzle in a picture. The picture is not kept."""
    return await visit.quick.run(photos.read, photo)


@router.post("/api/sudoku/open")
@takes_up_to(MAX_UPLOAD_BYTES)
async def open_file(upload: files.Upload, visit: Visiting) -> files.Picked:
    """Read one of the puzzles in a file."""
    return await visit.quick.run(files.pick, upload)

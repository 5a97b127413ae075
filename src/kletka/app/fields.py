"""Fields of a form that may be left empty."""

from typing import Annotated

from pydantic import BeforeValidator

_BLANK = BeforeValidator(lambda text: text or None)

MaybeNumber = Annotated[int | None, _BLANK]
MaybeLength = Annotated[float | None, _BLANK]

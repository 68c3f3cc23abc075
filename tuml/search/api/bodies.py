"""Reading a request's body, within a limit that holds however the body is sent."""

from collections.abc import AsyncIterator
from io import BytesIO
from typing import IO, NamedTuple, TypeVar

from fastapi import HTTPException, Request
from pydantic import BaseModel, ValidationError
from python_multipart import create_form_parser
from python_multipart.multipart import Field, File

from tuml.limits import MAX_REQUEST_BYTES, MAX_UPLOAD_BYTES

Model = TypeVar("Model", bound=BaseModel)


class Form(NamedTuple):
    file: IO[bytes]  # on disk, if it is large
    filename: str
    metadata: bytes | None


def unimplemented(name: str) -> HTTPException:
    return HTTPException(400, f"tuml does not implement the parameter '{name}'. Leave it out")


def _too_large(what: str, limit: int) -> HTTPException:
    return HTTPException(413, f"{what} is larger than {limit >> 20} MB, which is the limit")


async def _chunks(request: Request, limit: int) -> AsyncIterator[bytes]:
    if (encoding := request.headers.get("content-encoding", "identity")) != "identity":
        raise HTTPException(415, f"tuml does not implement the Content-Encoding '{encoding}'. Send the body as it is")
    if int(request.headers.get("content-length", 0)) > limit:
        raise _too_large("the request", limit)
    size = 0
    async for chunk in request.stream():
        size += len(chunk)
        if size > limit:
            raise _too_large("the request", limit)
        yield chunk


async def read_json(request: Request, model: type[Model]) -> Model:
    body = b"".join([chunk async for chunk in _chunks(request, MAX_REQUEST_BYTES)])
    try:
        return model.model_validate_json(body or b"{}")
    except ValidationError as error:
        fault = error.errors()[0]
        name = ".".join(map(str, fault["loc"]))
        if fault["type"] == "extra_forbidden" or (fault["type"] == "literal_error" and fault["input"] is True):
            raise unimplemented(name) from error
        place = f"the parameter '{name}'" if name else "the body"
        raise HTTPException(400, f"{place}: {fault['msg'].removeprefix('Value error, ')}") from error


async def read_form(request: Request) -> Form:
    """The parts `file` and `metadata`. Starlette's own reader would decode a file without a filename as text."""
    content_type = request.headers.get("content-type", "")
    if not content_type.lower().startswith("multipart/form-data"):
        raise HTTPException(415, "send the document as the part 'file' of a multipart/form-data body")
    parts: dict[str, tuple[IO[bytes], str]] = {}

    def keep(part: Field | File) -> None:
        name = (part.field_name or b"").decode(errors="replace")
        if name not in ("file", "metadata"):
            raise unimplemented(name)
        if name in parts:
            raise HTTPException(400, f"the part '{name}' comes twice. Send one document in each request")
        if isinstance(part, File):
            part.file_object.seek(0)
            parts[name] = part.file_object, (part.file_name or b"").decode(errors="replace")
        else:
            parts[name] = BytesIO(part.value or b""), ""

    try:
        parser = create_form_parser({"Content-Type": content_type.encode("latin-1")}, keep, keep)
        async for chunk in _chunks(request, MAX_UPLOAD_BYTES):
            parser.write(chunk)
    except ValueError as error:
        raise HTTPException(400, f"the multipart body is broken ({error})") from error
    if "file" not in parts:
        raise HTTPException(400, "the part 'file' is missing or cut short")
    metadata = parts["metadata"][0].read(MAX_REQUEST_BYTES + 1) if "metadata" in parts else None
    if metadata and len(metadata) > MAX_REQUEST_BYTES:
        raise _too_large("the part 'metadata'", MAX_REQUEST_BYTES)
    return Form(*parts["file"], metadata)

"""The routes. Work on the index runs in threads and enrichment in processes, so the event loop only moves bytes."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Annotated, TypeVar
from uuid import uuid4

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi import Query as Parameter
from fastapi.exceptions import RequestValidationError
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from tuml.errors import InputError, LimitError, TumlError
from tuml.limits import MAX_QUERY_RESULTS
from tuml.readers.records import json_bytes
from tuml.schema import Json
from tuml.search import store
from tuml.search.api.bodies import read_form, read_json, unimplemented
from tuml.search.api.guard import admit
from tuml.search.api.parameters import TABLE_ENRICHMENT, NewCollection, Query
from tuml.search.api.queries import answer_query
from tuml.search.api.uploads import Uploads
from tuml.search.errors import NotFoundError
from tuml.search.index import Index

T = TypeVar("T")

_ENRICHMENT = {
    "enrichment_id": TABLE_ENRICHMENT,
    "name": "Table Understanding",
    "description": "Finds the headers, values and contexts of the tables in an HTML field.",
    "type": "table_understanding",
}
_STATUSES = {NotFoundError: 404, LimitError: 413, InputError: 400}


@dataclass
class _Service:
    index: Index
    uploads: Uploads

    async def read(self, work: Callable[[Connection], T]) -> T:
        def run() -> T:
            with self.index.database.reading() as connection:
                return work(connection)

        return await run_in_threadpool(run)

    async def write(self, work: Callable[[Connection], T]) -> T:
        def run() -> T:
            with self.index.database.writing() as connection:
                return work(connection)

        # Writers wait for their turn in threads of their own, which leaves the shared ones to the readers.
        return await asyncio.to_thread(run)


async def _service(request: Request) -> _Service:
    return request.app.state.service


Service = Annotated[_Service, Depends(_service)]
routes = APIRouter(prefix="/v2/projects/{project}")


def create_app(index: Index, uploads: Uploads, api_key: str | None) -> ASGIApp:
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.state.service = _Service(index, uploads)
    app.include_router(routes, dependencies=[Depends(_refuse_unknown_parameters)])
    for kind in (HTTPException, RequestValidationError, ClientDisconnect, TumlError, Exception):
        app.add_exception_handler(kind, _error_reply)

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        try:
            admit(request.headers, api_key)
        except HTTPException as error:
            await (await _error_reply(request, error))(scope, receive, send)
        else:
            await app(scope, receive, send)

    return guarded


async def _refuse_unknown_parameters(request: Request) -> None:
    known = ("version", "count") if request.scope["endpoint"] is list_documents else ("version",)
    for name in request.query_params:
        if name not in known:
            raise unimplemented(name)


def _reply(body: Json | bytes, status: int = 200) -> Response:
    content = body if isinstance(body, bytes) else json_bytes(body)
    headers = {"X-Content-Type-Options": "nosniff", "Cross-Origin-Resource-Policy": "same-origin"}
    return Response(content, status, headers, "application/json")


async def _error_reply(request: Request, error: Exception) -> Response:
    status, message, headers = 500, f"tuml failed on this request ({type(error).__name__})", None
    if isinstance(error, HTTPException):
        status, message, headers = error.status_code, error.detail, error.headers
        if status in (404, 405):
            message = f"tuml does not implement {request.method} {request.scope['path']}"
    elif isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        status, message = 400, f"the parameter '{fault['loc'][-1]}': {fault['msg']}"
    elif isinstance(error, TumlError):
        status, message = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 500), str(error)
    reply = _reply({"code": status, "error": message}, status)
    reply.headers.update(headers or {})
    return reply


@routes.post("/query")
async def query(project: str, request: Request, service: Service) -> Response:
    parameters = await read_json(request, Query)
    return _reply(await service.read(lambda connection: answer_query(connection, project, parameters)))


@routes.post("/collections/{collection}/analyze")
async def analyze(project: str, collection: str, request: Request, service: Service) -> Response:
    field = "html"
    with suppress(NotFoundError):  # nothing is stored, so a program may keep the id that it had in Watson
        field = (await service.read(lambda connection: store.collection(connection, collection, project))).field
    result = await service.uploads.analysis(await read_form(request), field)
    return _reply(b"".join([b'{"result":', result, b',"notices":[]}']))


@routes.get("/enrichments")
async def list_enrichments() -> Response:
    return _reply({"enrichments": [_ENRICHMENT]})


@routes.get("/enrichments/{enrichment}")
async def get_enrichment(enrichment: str) -> Response:
    if enrichment != TABLE_ENRICHMENT:
        raise NotFoundError(f"there is no enrichment '{enrichment}'")
    return _reply(_ENRICHMENT)


def _collection_json(collection: store.Collection) -> Json:
    return {
        "collection_id": collection.id,
        "name": collection.name,
        "description": collection.description,
        "created": collection.created,
        "language": collection.language,
        "enrichments": [{"enrichment_id": TABLE_ENRICHMENT, "fields": [collection.field]}],
    }


@routes.get("/collections")
async def list_collections(project: str, service: Service) -> Response:
    found = await service.read(lambda connection: store.collections(connection, project))
    return _reply({"collections": [{"collection_id": collection.id, "name": collection.name} for collection in found]})


@routes.post("/collections")
async def create_collection(project: str, request: Request, service: Service) -> Response:
    given = await read_json(request, NewCollection)
    new = store.Collection(
        str(uuid4()), project, given.name, given.description, given.language, given.field, store.now()
    )
    await service.write(lambda connection: store.add_collection(connection, new))
    return _reply(_collection_json(new), 201)


@routes.get("/collections/{collection}")
async def get_collection(project: str, collection: str, service: Service) -> Response:
    return _reply(
        _collection_json(await service.read(lambda connection: store.collection(connection, collection, project)))
    )


@routes.delete("/collections/{collection}")
async def delete_collection(project: str, collection: str, service: Service) -> Response:
    await service.write(
        lambda connection: store.delete_collection(connection, store.collection(connection, collection, project).id)
    )
    return Response(status_code=204)


@routes.get("/collections/{collection}/documents")
async def list_documents(
    project: str, collection: str, service: Service, count: Annotated[int, Parameter(ge=0, le=MAX_QUERY_RESULTS)] = 1000
) -> Response:
    def listed(connection: Connection) -> Json:
        store.collection(connection, collection, project)
        return {
            "matching_results": store.count_documents(connection, collection),
            "documents": [{"document_id": found.name} for found in store.documents(connection, collection, count)],
        }

    return _reply(await service.read(listed))


@routes.post("/collections/{collection}/documents")
async def add_document(project: str, collection: str, request: Request, service: Service) -> Response:
    return await update_document(project, collection, str(uuid4()), request, service)


@routes.post("/collections/{collection}/documents/{name:path}")
async def update_document(project: str, collection: str, name: str, request: Request, service: Service) -> Response:
    if not name:
        raise InputError("the document's id is empty")
    field = (await service.read(lambda connection: store.collection(connection, collection, project))).field
    entry = await service.uploads.entry(await read_form(request), field, name)
    # The collection is looked up again, since it may have been deleted meanwhile.
    await service.write(
        lambda connection: store.put_document(connection, store.collection(connection, collection).id, entry)
    )
    return _reply({"document_id": name, "status": "pending"}, 202)


def _document(connection: Connection, project: str, collection: str, name: str) -> store.Document:
    return store.document(connection, store.collection(connection, collection, project).id, name)


@routes.get("/collections/{collection}/documents/{name:path}")
async def get_document(project: str, collection: str, name: str, service: Service) -> Response:
    found = await service.read(lambda connection: _document(connection, project, collection, name))
    times = {"created": found.created, "updated": found.updated}
    return _reply(
        {
            "document_id": name,
            **times,
            "status": "available",
            "notices": [],
            "children": {"have_notices": False, "count": 0},
        }
    )


@routes.delete("/collections/{collection}/documents/{name:path}")
async def delete_document(project: str, collection: str, name: str, service: Service) -> Response:
    await service.write(
        lambda connection: store.delete_document(connection, _document(connection, project, collection, name))
    )
    return _reply({"document_id": name, "status": "deleted"})

"""Watson Discovery v2 over HTTP, as docs/api.md describes it."""

from __future__ import annotations

import os
import socket
from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING

from tuml.errors import TumlError
from tuml.extras import require
from tuml.search.api.addresses import check_protected
from tuml.search.index import Index

if TYPE_CHECKING:
    from tuml.pipeline import Enricher

_SECONDS_TO_FINISH = 30  # for the requests under way when the server is told to stop


def serve(
    path: str | os.PathLike[str],
    enricher: Enricher | None = None,
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    api_key: str | None = None,
    jobs: int = 2,
    on_ready: Callable[[str], None] = lambda url: None,
) -> None:
    """Serve the index at `path`, making it if it is new, until interrupted. `on_ready` is given the service's URL."""
    check_protected(host, api_key)
    uvicorn, _, _ = (require(module, "serve") for module in ("uvicorn", "fastapi", "python_multipart"))
    from tuml.search.api.app import create_app
    from tuml.search.api.uploads import Uploads

    index = Index(path, enricher)
    _ = index.enricher.model  # a bad one is refused before any request
    with _listening(host, port) as listener, closing(Uploads(index.enricher, jobs)) as uploads:
        config = uvicorn.Config(
            create_app(index, uploads, api_key),
            log_level="warning",
            proxy_headers=False,
            ws="none",
            lifespan="off",
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        on_ready(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}")
        uvicorn.Server(config).run([listener])


def _listening(host: str, port: int) -> socket.socket:
    address = "127.0.0.1" if host.lower() == "localhost" else host  # whatever a name server may say
    try:
        listener = socket.create_server((address, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "the name is unknown"
        raise TumlError(f"cannot listen on {host}, port {port}: {cause}. Choose another host or port") from error
    # Connections inherit this. Without it, each reply after the first waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener

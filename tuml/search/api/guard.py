"""Who may call the API: programs that have the key, and never a web page."""

from base64 import b64decode
from hmac import compare_digest
from urllib.parse import urlsplit

from fastapi import HTTPException
from starlette.datastructures import Headers

from tuml.search.api.addresses import is_loopback


def admit(headers: Headers, api_key: str | None) -> None:
    """Raise the error that a request has earned, if any, before its body is read."""
    # The service has no pages of its own. "none" is an address that the user typed.
    if "origin" in headers or headers.get("sec-fetch-site", "none") != "none":
        raise HTTPException(403, "requests from web pages are refused. Call the API from a program")
    if api_key is None:
        # A page whose name has been pointed at this machine sends neither header above, but its name is the Host.
        if not is_loopback(_host_name(headers.get("host", ""))):
            raise HTTPException(403, "without an API key, the URL must name localhost or a loopback address")
    elif not compare_digest(_key_in(headers.get("authorization", "")), api_key.encode()):
        # A Basic challenge would make a browser ask for the key, and from then on send it unasked.
        raise HTTPException(
            401,
            "the API key is missing or wrong. Send it as a Bearer token, or as the password of the user 'apikey'",
            {"WWW-Authenticate": "Bearer"},
        )


def _host_name(header: str) -> str:
    try:
        return urlsplit(f"//{header}").hostname or ""
    except ValueError:
        return ""


def _key_in(authorization: str) -> bytes:
    scheme, _, credentials = authorization.partition(" ")
    if scheme.lower() == "bearer":
        return credentials.strip().encode()
    try:
        user, _, password = b64decode(credentials).partition(b":")
    except ValueError:
        return b""
    return password if scheme.lower() == "basic" and user == b"apikey" else b""

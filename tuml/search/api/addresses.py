"""Which addresses only this machine can reach."""

from ipaddress import ip_address

from tuml.errors import TumlError


def is_loopback(host: str) -> bool:
    """Judged by its spelling alone, since a name can be made to resolve to anything."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def check_protected(host: str, api_key: str | None) -> None:
    """Refuse to serve other machines without a key."""
    if api_key is not None and not (api_key and all("!" <= character <= "~" for character in api_key)):
        raise TumlError("the API key must be ASCII letters, digits or marks, at least one and without spaces")
    if api_key is None and not is_loopback(host):
        raise TumlError(f"other machines can reach '{host}', so it needs an API key. Set TUML_API_KEY or --api-key")

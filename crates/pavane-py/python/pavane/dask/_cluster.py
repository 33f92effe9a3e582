"""The command's way to a scheduler."""

from distributed import Client, Security
from distributed.comm.core import CommClosedError

from pavane._errors import InputError


def connect(address: str, *, ca_file: str | None, cert: str | None, key: str | None) -> Client:
    """Dask's own configuration gives any file of TLS that is not given here."""
    files = {"tls_ca_file": ca_file, "tls_client_cert": cert, "tls_client_key": key}
    security = Security(**{name: file for name, file in files.items() if file is not None})
    is_encrypted = address.startswith(("tls://", "wss://"))
    if security.require_encryption and not is_encrypted:
        raise InputError(f"with TLS the scheduler's address starts with tls://, and {address} does not")
    try:
        context = security.get_connection_args("client")["ssl_context"]
    except OSError as error:
        raise InputError(f"the certificates or the key for TLS cannot be read: {error}") from None
    if is_encrypted and context is None:
        raise InputError(f"{address} needs the cluster's key: give --tls-ca-file and --tls-cert")
    try:
        return Client(address, security=security)
    except CommClosedError as error:
        advice = "a scheduler with TLS needs tls:// and its cluster's key"
        raise InputError(f"the connection to {address} was broken off; {advice} ({error})") from None

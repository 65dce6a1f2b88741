"""The address by which phones reach this computer, and QR codes."""

from flask import request
from markupsafe import Markup

from scorekeeper.store.links import link_path

from .services import entrance


def known_addresses() -> list[str]:
    return entrance().addresses.phone_addresses(int(request.environ["SERVER_PORT"]))


def address_for_phones() -> str:
    # An address that this browser reached from elsewhere is known to work.
    addresses = known_addresses()
    seen_from = request.host_url.rstrip("/")
    preferred = (known for known in (request.args.get("via"), seen_from) if known and known in addresses)
    return next(preferred, next(iter(addresses), seen_from))


def link_address(token: str) -> str:
    return address_for_phones() + request.script_root + link_path(token)


def qr_code(url: str) -> Markup:
    import segno  # The pocket edition leaves it out, and has no links to show.

    return Markup(segno.make(url, micro=False).svg_inline(omitsize=True, light="#fff", border=3))

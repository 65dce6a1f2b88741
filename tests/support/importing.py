"""The Import page, as a host uses it."""

import html
import io
import re


def values(page, name):
    return [html.unescape(text) for text in re.findall(rf'name="{name}" value="([^"]*)"', page.text)]


def store_from(host, preview, **chosen):
    return host.read(host.post("/import/store", "/import", record=values(preview, "record"), **chosen).location)


def upload(host, *files, **options):
    return host.post("/import", files=[(io.BytesIO(data), f"file{n}") for n, data in enumerate(files)], **options)

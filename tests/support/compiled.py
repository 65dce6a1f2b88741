"""Each test has an app of its own, but what Flask compiles for it is the same every time, and so is done once."""

from types import CodeType

from flask import Flask
from jinja2.bccache import Bucket, BytecodeCache
from werkzeug.routing import Rule

_templates: dict[tuple[str, str], CodeType | None] = {}
_url_builders: dict[tuple[object, ...], object] = {}


class _TemplateCache(BytecodeCache):
    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = _templates.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        _templates[bucket.key, bucket.checksum] = bucket.code


class _CachedRule(Rule):
    def _compile_builder(self, append_unknown=True):
        """Werkzeug has no public way to keep these. The function is bound to its rule afterwards."""
        key = (self.rule, repr(self.defaults), append_unknown)
        if key not in _url_builders:
            _url_builders[key] = super()._compile_builder(append_unknown)
        return _url_builders[key]


def share_compiled_code() -> None:
    """Holds for every app that this process makes from now on."""
    Flask.jinja_options = {"bytecode_cache": _TemplateCache()}
    Flask.url_rule_class = _CachedRule

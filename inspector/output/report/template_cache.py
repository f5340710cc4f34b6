"""Keep the compiled templates, since compiling them takes a tenth of a cached report's time."""

from jinja2.bccache import Bucket, BytecodeCache

from inspector.core import cache

_KIND = "template"


class TemplateCache(BytecodeCache):
    def load_bytecode(self, bucket: Bucket) -> None:
        if data := cache.load(_KIND, _key(bucket)):
            bucket.bytecode_from_string(data)

    def dump_bytecode(self, bucket: Bucket) -> None:
        cache.save(_KIND, _key(bucket), bucket.bytecode_to_string())


def _key(bucket: Bucket) -> str:
    """The compiled code also depends on Jinja's version, and on the settings in `page.py`."""
    return cache.key_of(bucket.key, bucket.checksum, cache.code_key("output/report/page.py"))

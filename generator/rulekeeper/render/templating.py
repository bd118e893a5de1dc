"""Our Jinja templates. Everything that goes into them is escaped unless it is Markup."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import BytecodeCache, Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup

from rulekeeper.user_cache import cache_folder


class _CompiledTemplates(FileSystemBytecodeCache):
    def load_bytecode(self, bucket: Bucket) -> None:
        try:
            super().load_bytecode(bucket)
        except Exception:  # a damaged file can fail in any way, and is simply compiled again
            bucket.reset()


def compiled_templates() -> BytecodeCache | None:
    folder = cache_folder("templates")
    return _CompiledTemplates(str(folder)) if folder else None


@cache
def _environment() -> Environment:
    return Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=compiled_templates(),
    )


def render(name: str, /, **values: Any) -> Markup:
    return Markup(_environment().get_template(name).render(values))


@cache
def macro(name: str, macro_name: str) -> Callable[..., Markup]:
    """Cheaper than `render` for what is rendered once for each rule."""
    found: Callable[..., Markup] = getattr(_environment().get_template(name).module, macro_name)
    return found

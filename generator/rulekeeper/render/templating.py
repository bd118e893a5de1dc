"""Our Jinja templates. Everything that goes into them is escaped unless it is Markup."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import BytecodeCache, Environment, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup

from rulekeeper.render.quick_jinja import PlainCalls, QuickCode
from rulekeeper.runtime.cache import Cache, cache_folder, cache_key


class CompiledTemplates(BytecodeCache):
    """Jinja's own would run a file that is damaged."""

    def __init__(self) -> None:
        self._cache = Cache(cache_folder("templates"))

    def load_bytecode(self, bucket: Bucket) -> None:
        if content := self._cache.get(bucket.key, cache_key()):
            bucket.bytecode_from_string(content)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._cache.put(bucket.key, bucket.bytecode_to_string(), cache_key())


def tune(environment: Environment) -> None:
    """Sets what is quicker for any templates, the theme's too."""
    environment.bytecode_cache = CompiledTemplates()
    environment.optimized = False  # folding constants costs a first build more than it saves
    # Jinja's is a ChainMap, which is slow to copy, and it is copied for each import and include.
    environment.make_globals = lambda own: environment.globals | dict(own) if own else environment.globals  # type: ignore[method-assign, assignment]


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.code_generator_class, environment.context_class = QuickCode, PlainCalls
    tune(environment)
    return environment


def render(name: str, /, **values: Any) -> Markup:
    return Markup(_environment().get_template(name).render(values))


@cache
def macro(name: str, macro_name: str) -> Callable[..., Markup]:
    """Returns a macro, which is cheaper than `render` for what is rendered once for each rule."""
    found: Callable[..., Markup] = getattr(_environment().get_template(name).module, macro_name)
    return found

"""Shorter ways through what a template does most: reading an attribute, escaping a value and calling."""

from collections.abc import Callable, Iterator, MutableMapping
from functools import partial, wraps
from types import FunctionType, MethodType
from typing import Any

import jinja2
import markupsafe
from jinja2.compiler import CodeGenerator, Frame
from jinja2.nodes import TemplateData
from jinja2.runtime import Context, Macro
from markupsafe import Markup, escape

_PLAIN_CALLABLES = frozenset({FunctionType, MethodType, partial})

escaped_text: Callable[[str], str] = getattr(markupsafe, "_escape_inner", escape)
"""Makes no `Markup`, where the library has that shorter way."""


def in_one_piece(block: Callable[[Context], Iterator[str]]) -> Callable[[Context], Iterator[str]]:
    """Each piece of a block's output would be handed up through every template that it extends."""

    @wraps(block)
    def joined(context: Context) -> Iterator[str]:
        yield "".join(block(context))

    return joined


def escaped(value: object) -> str:
    """The text of `markupsafe.escape`. Most values need no change, and making `Markup` of each is slow."""
    if type(value) is Markup:
        return value
    if type(value) is int:
        return str(value)
    return escaped_text(value) if type(value) is str else escape(value)


class _Code(CodeGenerator):
    _opens_arguments = False

    def visit_Template(self, node: jinja2.nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        # Compiled code calls this name only on what it is about to join into its output.
        self.writeline(f"from {__name__} import escaped as escape, escaped_text, in_one_piece")
        for name in self.blocks:
            self.writeline(f"block_{name} = blocks[{name!r}] = in_one_piece(block_{name})")

    def visit_Output(self, node: jinja2.nodes.Output, frame: Frame) -> None:
        """Writes a run of text and values as one piece."""
        values = [each for each in node.nodes if not isinstance(each, TemplateData)]
        if not values or frame.eval_ctx.volatile or frame.require_output_check:
            super().visit_Output(node, frame)
            return
        texts = (
            each.data.replace("%", "%%") if isinstance(each, TemplateData) else "%s" for each in node.nodes
        )
        self.start_write(frame, node)
        self.write(f"{''.join(texts)!r} % (")
        for value in values:
            self.newline(value)
            self.write("escaped_text(shown) if type(shown := " if frame.eval_ctx.autoescape else "(")
            self.visit(value, frame)
            self.write(") is str else escape(shown)," if frame.eval_ctx.autoescape else "),")
        self.write(")")
        self.end_write(frame)

    def visit_Getattr(self, node: jinja2.nodes.Getattr, frame: Frame) -> None:
        """Asks the environment only for what is no attribute: a dict's item, or something undefined."""
        self.write("(found if (found := getattr(owner := ")
        self.visit(node.node, frame)
        self.write(
            f", {node.attr!r}, missing)) is not missing else environment.getattr(owner, {node.attr!r}))"
        )

    def visit_Call(self, node: jinja2.nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """Calls the function itself where it can, so that the arguments are not packed and unpacked."""
        self.write("context.callee(")
        self.visit(node.node, frame)
        self.write(", _loop_vars" if frame.loop_frame else ", None")
        self.write(", _block_vars)(" if frame.block_frame else ", None)(")
        self._opens_arguments = True
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")

    def write(self, x: str) -> None:
        """`signature` puts a comma before each argument, even the first."""
        opens_arguments, self._opens_arguments = self._opens_arguments, False
        super().write(x.removeprefix(", ") if opens_arguments else x)


class _Context(Context):
    def callee(self, value: Any, loop_vars: object, block_vars: object) -> Any:
        if type(value) in _PLAIN_CALLABLES and not hasattr(value, "jinja_pass_arg"):
            return value
        if type(value) is Macro:
            return partial(value, self.eval_ctx)
        return partial(self.call, value, _loop_vars=loop_vars, _block_vars=block_vars)


class _Template(jinja2.Template):
    def render(self, *args: Any, **kwargs: Any) -> str:
        """A template's macros and its context hold each other, and so the whole report, until the garbage is
        next collected. Parting them lets the next report have the same memory."""
        context = self.new_context(dict(*args, **kwargs))
        try:
            return "".join(self.root_render_func(context))
        except Exception:
            self.environment.handle_exception()
        finally:
            context.vars.clear()


class QuickEnvironment(jinja2.Environment):
    template_class = _Template
    code_generator_class = _Code
    context_class = _Context

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each import and include goes through the globals, which is slow in a chain of mappings."""
        return super().make_globals(d) if d else self.globals

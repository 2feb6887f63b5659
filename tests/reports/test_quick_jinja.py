import weakref

import jinja2
import pytest
from markupsafe import Markup

from pbem.base import process
from pbem.reports.quick_jinja import QuickEnvironment

TEMPLATE = """
{% macro boxed(text) %}[{{ text }}{{ caller() if caller }}]{% endmacro %}
{% set kept %}{{ value }}{% endset %}
{% block body %}{% for each in [value] %}{{ each }} {{ same(each) }} {{ seen() }}{% endfor %}{% endblock %}
{{ boxed(value) }} {{ kept }} {{ kept ~ value }} {{ value | escape }} {{ boxed(value) | upper }}
{% set pair = {"one": {"two": value}} %}{{ pair.one.two }} {{ pair.none is defined }} {{ pair.one.keys() }}
{% for each in [pair] if each.one.two %}{{ loop.index }} {{ boxed(each.one.two).upper() }}{% endfor %}
{{ same(it=value) }} {{ same(*[value]) }} {{ same(**{"it": value}) }}
{{ same(same(", ")) }} {{ boxed(text=value) }}
{% for each in [value] %}{% set inner = each %}{{ seen("inner") }}
{{ dict(a=each, **{"class": 1}) }}{% endfor %}
100% {{ value }} %s {{ (value, 1) }} {{ "%s" }} {{ _(value) }} {{ self.body() }}
{% autoescape false %}{{ value }} 5% {{ (value,) }}{% endautoescape %}
{% call boxed(value) %}{{ value }}{% endcall %} {% filter trim %}{{ value }}{% endfilter %}
"""


class Name(str):
    pass


@pytest.mark.parametrize("value", [*"<>&\"'", "plain", Markup("<b>"), Name("<i>"), 7, True, 0.5, None, ["<"]])
def test_templates_give_what_they_give_in_plain_jinja(value):
    seen = jinja2.pass_context(lambda them, name="value": them[name])
    names = {"value": value, "same": lambda it: it, "seen": seen, "_": repr}
    quick, plain = (kind(autoescape=True) for kind in (QuickEnvironment, jinja2.Environment))
    assert quick.from_string(TEMPLATE).render(names) == plain.from_string(TEMPLATE).render(names)


def test_a_block_can_still_call_the_one_that_it_replaces():
    base, child = (
        "<{% block a %}{{ 1 }}{% endblock %}>",
        "{% extends 'base' %}{% block a %}{{ super() }}2{% endblock %}",
    )
    assert QuickEnvironment(loader=jinja2.DictLoader({"base": base})).from_string(child).render() == "<12>"


def test_what_a_template_was_given_is_freed_without_the_collector():
    template, value = QuickEnvironment().from_string(TEMPLATE), Name("a whole report")
    watched = weakref.ref(value)
    with process.collector_paused():
        template.render(value=value, same=lambda it: it, seen=str, _=repr)
        del value
        assert watched() is None

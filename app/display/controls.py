"""Native controls, each bound to an action. The page sends their events through one queue."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import htpy as h
import param
from markupsafe import Markup

from pcasom.engine import Option

from .caching import remembered

Binding = dict[str, Any]

ICONS = {
    "first": "M5 4v12M15 4.5v11L8 10z",
    "previous": "M12.5 4.5 7 10l5.5 5.5",
    "play": "M6.5 4v12l10-6z",
    "pause": "M7 4.5v11M13 4.5v11",
    "next": "M7.5 4.5 13 10l-5.5 5.5",
    "last": "M15 4v12M5 4.5v11l7-5.5z",
    "undo": "M7 4 3.5 7.5 7 11M4 7.5h8a4.25 4.25 0 0 1 0 8.5H8",
    "redo": "m13 4 3.5 3.5L13 11M16 7.5H8A4.25 4.25 0 0 0 8 16h4",
    "again": "M16 10a6 6 0 1 1-2-4.5M14.5 2.5v3.5H11",
    "home": "M3 10 10 3.5l7 6.5M5.5 8.5V16h9V8.5",
    "up": "M4.5 12.5 10 7l5.5 5.5",
    "enlarge": "M11.5 4H16v4.5M8.5 16H4v-4.5M16 4l-4.5 4.5M4 16l4.5-4.5",
    "close": "m5 5 10 10M15 5 5 15",
}


@remembered
def icon(name: str) -> h.Node:
    return h.svg(f".icon.icon-{name}", viewBox="0 0 20 20", aria_hidden="true")[
        h.path(d=ICONS[name])
    ]


def does(verb: str, **arguments: object) -> Binding:
    """Attributes that bind a control to an action. A field adds its `value` to the arguments."""
    return {"data-do": verb, "data-args": json.dumps(arguments) if arguments else None}


@remembered
def button(label: h.Node, binding: Binding, look: str = "", **attributes: Any) -> h.Node:
    return h.button(binding, type="button", class_=look or None, **attributes)[label]


@remembered
def icon_button(name: str, label: str, binding: Binding, **attributes: Any) -> h.Node:
    attributes.setdefault("title", label)
    return button(icon(name), binding, "square", aria_label=label, **attributes)


def pressed(on: object) -> str:
    return "true" if on else "false"


def toggle(
    settings: param.Parameterized, name: str, look: str = "", gloss: str = "", **attributes: Any
) -> h.Node:
    """A button for a Boolean setting."""
    on = getattr(settings, name)
    binding = does("choose", name=name, value=not on)
    label = glossed(str(settings.param[name].label), gloss)
    return button(label, binding, look, aria_pressed=pressed(on), **attributes)


@remembered
def number(label: h.Node, value: float | None, binding: Binding, **attributes: Any) -> h.Node:
    shown = "" if value is None else str(value)
    return h.label(".field")[
        h.span[label], h.input(binding, **{"type": "number", "value": shown, **attributes})
    ]


def setting(settings: param.Parameterized, name: str, gloss: str = "", **attributes: Any) -> h.Node:
    """A field for an Integer setting, with the label and bounds of its parameter."""
    declared: Any = settings.param[name]
    low, high = declared.bounds
    binding = does("choose", name=name)
    return number(
        glossed(declared.label, gloss),
        getattr(settings, name),
        binding,
        min=low,
        max=high,
        **attributes,
    )


@remembered
def checkbox(label: str, on: bool, binding: Binding) -> h.Node:
    return h.label(".check")[h.input(binding, type="checkbox", checked=on), h.span[label]]


def option_field(name: str, option: Option, value: Any, label: str = "") -> h.Node:
    binding = does("set_option", name=name)
    if option.kind is bool:
        return checkbox(option.label, value, binding)
    low, high = (str(option.kind(bound)) for bound in (option.low, option.high))
    step = "1" if option.kind is int else "any"
    return number(label or option.label, value, binding, min=low, max=high, step=step)


@remembered
def select(
    label: str, choices: Mapping[str, str], chosen: str, binding: Binding, *, quiet: bool = False
) -> h.Node:
    """With `quiet`, only a screen reader gets the label."""
    menu = h.select(binding, aria_label=label)[
        (h.option(value=key, selected=key == chosen)[text] for key, text in choices.items())
    ]
    return menu if quiet else h.label(".field")[h.span[label], menu]


@remembered
def glossed(name: str, gloss: str) -> h.Node:
    """One of the 2011 applet's names, with plain words that are no part of its name."""
    return [name, h.small(".gloss", aria_hidden="true")[gloss] if gloss else None]


@lru_cache(maxsize=64)
def enlarger(title: str) -> Markup:
    return Markup(icon_button("enlarge", f"Enlarge {title}", {"data-enlarge": True}))


def card(title: str, *body: h.Node, corner: h.Node = None, plain: bool = False) -> h.Node:
    """A `plain` card holds nothing that is worth enlarging."""
    head = h.div(".card-head")[h.h2[title], corner, None if plain else enlarger(title)]
    return h.section(".card", aria_label=title)[head, body]


def live(slot: str, element: h.Element = h.span, **attributes: Any) -> h.Node:
    """Text that the player fills from a film, so that it follows playback."""
    return element(data_live=slot, **attributes)

"""Starting and joining a live class, as users do."""

import os

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def own_folder(folder):
    """An environment in which a server keeps its classes there."""
    folder.mkdir(exist_ok=True)
    return {**os.environ, "TMPDIR": str(folder)}


def start_class(lecturer):
    """The address for students."""
    link = lecturer.press("Class", "Start a class").dialog.get_by_role("link")
    expect(link).to_contain_text("?class=")
    address = link.inner_text()
    expect(lecturer.control("img", f"QR code for {address}")).to_be_in_viewport(ratio=1)
    lecturer.press("Show the desk")
    return address


def join(visitor, address):
    return visitor.open(url=address, **PHONE)


def tap(phone, *places, wait=True):
    for spot in phone.on_screen(*places):
        phone.page.touchscreen.tap(*spot)
    return phone.settle() if wait else phone


def card(applet):
    return applet.scope.get_by_role("region", name="Class", exact=True)

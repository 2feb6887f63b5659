"""WebKitGTK through WebDriver, behind the few calls of Playwright's `Page` that the shared tests make.

Playwright drives only its own build of WebKit. This one needs a display, such as `xvfb-run` gives.
"""

import re
from contextlib import contextmanager
from functools import partial
from types import SimpleNamespace

from selenium.common.exceptions import MoveTargetOutOfBoundsException
from selenium.webdriver import ActionChains, Keys, Remote, WebKitGTKOptions

from tests.servers import free_port, running
from tests.web.browsers import until

_KEYS = {"Control": Keys.CONTROL, "Shift": Keys.SHIFT, "Tab": Keys.TAB, "Enter": Keys.RETURN, "End": Keys.END}
_KEYS |= {f"Arrow{way}": getattr(Keys, way.upper()) for way in ("Up", "Down", "Left", "Right")}
_FIND = """const [css, text] = arguments;
return [...document.querySelectorAll(css)].find((each) => each.textContent.includes(text ?? "")) ?? null;"""
_STAYS_IN_VIEW = """const [element, answer] = arguments;
element.scrollIntoView({ block: "center", inline: "center" });
const { top } = element.getBoundingClientRect();
setTimeout(() => answer(element.getBoundingClientRect().top === top), 40);"""


@contextmanager
def webkit(driver_path, folder):
    port, options = free_port(), WebKitGTKOptions()
    options.accept_insecure_certs = True
    with running([driver_path, f"--port={port}"], port, folder / "webkit.log"):
        driver = Remote(f"http://127.0.0.1:{port}", options=options)
        try:
            yield SimpleNamespace(new_context=partial(_context, driver))
        finally:
            driver.quit()


def _context(driver, **options):
    return SimpleNamespace(new_page=partial(Page, driver, **options))


class Page:
    def __init__(self, driver, viewport=None, **_):
        self._driver, size = driver, viewport or {"width": 1280, "height": 720}
        driver.switch_to.new_window("window")
        self._handle = driver.current_window_handle
        driver.set_window_size(size["width"], size["height"])
        self.keyboard = SimpleNamespace(press=self._press, type=self._type)
        self.context = _context(driver)

    @property
    def driver(self):
        if self._driver.current_window_handle != self._handle:
            self._driver.switch_to.window(self._handle)
        return self._driver

    @property
    def url(self):
        return self.driver.current_url

    def on(self, event, listener):
        """WebDriver tells of no event."""

    remove_listener = on

    def goto(self, url):
        self.driver.get(url)

    def reload(self):
        self.driver.refresh()

    def bring_to_front(self):
        self._driver.switch_to.window(self._handle)

    def close(self):
        self.driver.close()
        self._driver.switch_to.window(self._driver.window_handles[0])

    def evaluate(self, script, argument=None):
        call = f"const found = ({script}); return typeof found === 'function' ? found(arguments[0]) : found;"
        return self.driver.execute_script(call, argument)

    def _find(self, selector):
        css, text = re.fullmatch(r"(.*?)(?::has-text\('(.*)'\))?", selector).groups()
        until(lambda: bool(self.driver.execute_script(_FIND, css, text)), True)
        return self.driver.execute_script(_FIND, css, text)

    def _pointing_at(self, selector):
        """Just after typing, WebKit may still scroll back to the caret."""
        element = self._find(selector)
        until(partial(self._reaches, element), True)
        return ActionChains(self.driver, duration=0).move_to_element(element)

    def _reaches(self, element):
        self.driver.execute_async_script(_STAYS_IN_VIEW, element)
        try:
            ActionChains(self.driver, duration=0).move_to_element(element).perform()
        except MoveTargetOutOfBoundsException:
            return False
        return self.driver.execute_async_script(_STAYS_IN_VIEW, element)

    def click(self, selector):
        self._pointing_at(selector).click().perform()

    # WebKitGTK's driver has no finger.
    tap = check = click

    def dblclick(self, selector):
        self._pointing_at(selector).double_click().perform()

    def focus(self, selector):
        self.evaluate("(element) => element.focus()", self._find(selector))

    def fill(self, selector, text):
        self.evaluate("(element) => { element.focus(); element.select(); }", self._find(selector))
        self.evaluate("(text) => document.execCommand(text ? 'insertText' : 'delete', false, text)", text)

    def press(self, selector, key):
        self.focus(selector)
        self._press(key)

    def _press(self, chord):
        keys, actions = [_KEYS.get(name, name) for name in chord.split("+")], ActionChains(self.driver)
        for key in keys:
            actions.key_down(key)
        for key in reversed(keys):
            actions.key_up(key)
        actions.perform()

    def _type(self, text):
        self.driver.switch_to.active_element.send_keys(text.replace("\n", Keys.RETURN))

    def inner_text(self, selector):
        return self._find(selector).get_property("innerText")

    def input_value(self, selector):
        return self._find(selector).get_property("value")

    def get_attribute(self, selector, name):
        return self._find(selector).get_dom_attribute(name)

    def is_checked(self, selector):
        return self._find(selector).is_selected()

    def is_visible(self, selector):
        return self.evaluate(
            "(css) => Boolean(document.querySelector(css)?.getClientRects().length)", selector
        )

    def screenshot(self, path):
        self.driver.save_screenshot(str(path))

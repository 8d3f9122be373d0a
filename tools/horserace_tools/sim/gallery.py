"""`make pictures`: photographs the real page in every state, with the rig's clock in hand."""

import io
import json
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from horserace.engine.cards import CLUBS, HEARTS, SPADES
from horserace.engine.rules import Rules
from horserace.hal.board import FLIP
from horserace.settings import Settings
from horserace_tools.sim.rig import Rig
from horserace_tools.sim.server import LIGHTS, PAGE

SCREENS: dict[str, Any] = {
    "desktop": {"width": 1280, "height": 800},
    "phone": {"width": 390, "height": 800},
}
_HOUSE = Rules("house", jokers=2, odds="both", laps=2)


class Camera:
    def __init__(self, browser: Browser, rig: Rig, screen: str) -> None:
        self._rig = rig
        self._page = page = browser.new_page(viewport=SCREENS[screen])
        sockets: list[Any] = []
        page.route(
            "**/*", lambda route: route.fulfill(path=PAGE / route.request.url.split("/")[-1])
        )
        page.route_web_socket("**/board", lambda socket: sockets.append(socket))
        page.goto("http://localhost/index.html")
        while not sockets:
            page.wait_for_timeout(20)
        self._socket = sockets[0]
        self._socket.send(json.dumps({"build": rig.build()}))

    def snap(self, part: str = "body") -> Image.Image:
        self._socket.send(json.dumps({"status": self._rig.status()}))
        self._socket.send(LIGHTS + self._rig.lights())
        self._page.evaluate(
            "new Promise(f => requestAnimationFrame(() => requestAnimationFrame(f)))"
        )
        return Image.open(io.BytesIO(self._page.locator(part).screenshot())).convert("RGB")


def evening(rig: Rig, step_ms: int) -> Iterator[str]:
    """Plays one race, and names what is showing at each step."""
    scene, board = rig.app.evening.scene, rig.board

    def wait(ms: int) -> Iterator[str]:
        while ms > 0 or scene.beat:
            ms -= step_ms
            rig.step(board.now_ms + step_ms)
            yield scene.beat.kind if scene.beat else scene.state

    def tap(button: int = FLIP) -> None:
        board.move(button, True)
        board.move(button, False)

    yield from wait(2400)
    tap()
    yield from wait(2600)
    while scene.state != "result":
        tap()
        yield from wait(step_ms)
    yield from wait(2600)
    for enter in (rig.app.evening.water, rig.app.evening.setup):
        enter()
        yield from wait(1200)


def stills(browser: Browser, folder: Path, screen: str, rules: Rules, seed: str) -> None:
    rig = Rig(Settings(rules), seed)
    camera, scene = Camera(browser, rig, screen), rig.app.evening.scene
    taken = set()
    for name in evening(rig, 20):
        ripe = (
            scene.progress > 520
            if scene.beat
            else scene.state_ms > (900 if name != "betting" else 2300)
        )
        if (
            ripe
            and name not in taken
            and (name not in ("gallop", "falter") or max(scene.positions) > 4)
        ):
            taken.add(name)
            camera.snap().save(folder / f"{screen}-{rules.preset}-{name}.png")


def interruptions(rig: Rig) -> Iterator[str]:
    """Stops at each state that a plain race does not pass through, and names it."""
    board = rig.board

    def wait(ms: int) -> None:
        for _ in range(ms // 20):
            rig.step(board.now_ms + 20)

    def press(*buttons: int, held_ms: int = 40, then_ms: int = 900) -> None:
        for button in buttons:
            board.move(button, True)
            wait(held_ms)
            board.move(button, False)
            wait(then_ms)

    press(FLIP, then_ms=3000)
    press(HEARTS, HEARTS)
    yield "slip"
    press(FLIP, SPADES, FLIP, CLUBS, CLUBS, CLUBS, FLIP)
    yield "bets"
    press(SPADES, held_ms=900)
    yield "menu"
    press(SPADES)
    press(FLIP, then_ms=3200)
    press(*[FLIP] * 12, then_ms=2400)
    press(HEARTS)
    yield "raise"
    press(SPADES)
    press(FLIP, held_ms=3200)
    yield "abandon"
    press(FLIP, then_ms=9000)
    rig.pull_the_plug()
    wait(1500)
    yield "resume"
    while rig.app.evening.scene.state != "result":
        press(FLIP, then_ms=2400)
    wait(6000)
    yield "tote"
    press(FLIP, held_ms=900, then_ms=600)
    yield "replay"
    rig.app.evening.setup()
    press(FLIP, FLIP, FLIP, held_ms=900)
    for step in range(1, 11):
        press(FLIP)
        yield f"self-test-{step}"


def asides(browser: Browser, folder: Path, screen: str) -> None:
    rig = Rig(Settings(Rules("house")), "gallery 3")
    camera = Camera(browser, rig, screen)
    for name in interruptions(rig):
        camera.snap().save(folder / f"{screen}-aside-{name}.png")


def film(browser: Browser, path: Path, seed: str) -> None:
    rig = Rig(Settings(display=False, suit_buttons=False), seed)
    camera, frames = Camera(browser, rig, "desktop"), []
    for name in evening(rig, 100):
        if name == "water":
            break
        if name != "attract":
            frame = camera.snap("#cabinet")
            frames.append(frame.resize((720, 720 * frame.height // frame.width)))
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=100, loop=0, quality=55)


def main(folder: Path, animation: Path | None = None) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for screen in SCREENS:
            stills(browser, folder, screen, Rules(), "gallery 3")
            stills(browser, folder, screen, _HOUSE, "gallery 0")
            asides(browser, folder, screen)
        if animation:
            film(browser, animation, "gallery 3")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

import pytest

from horserace.engine.rules import BET_KINDS, Rules
from horserace.game.dialogs import MOST_BETS
from horserace_tools.sim.table import Table

pytestmark = pytest.mark.chip

LONG_RACE = "long-38"  # 241 flips, the most of 40 seeds

# Without frames in between, which at this size would take the emulator many minutes.
FILL_THE_HEAP = """
import gc, horserace.game.menu
app, scene = supervisor.app, supervisor.app.evening.scene
while app.chore():
    pass
app.keeper.save()
"""
SAME_AGAIN = """
evening = app.evening
evening.phase.tap()
evening.tote.place_again(evening.book, evening.tote.last_bets)
evening.they_are_off()
"""


def test_the_longest_strips_race_and_book_fit_in_the_heap_together(switch_on):
    build = {"pixels": 300, "colour_order": "GRBW", "speaker": "amplifier", "budget_ma": 9000}
    build["sound"] = "silence"  # the voice is loaded all the same
    names = [f"Player {n:02}" for n in range(12)]
    table = Table(Rules("house", track=20, laps=3), frame_ms=900, players=names, **build)
    table.open_betting()
    for _ in range(2):
        table.next_race()
        table.evening.next_seed = LONG_RACE
        for number in range(MOST_BETS):
            table.evening.book.place(names[number % 12], BET_KINDS[-1], (0, 1, 2), 5)
        table.they_are_off()
        table.race_to_the_result()
    assert table.race.flips == 241
    bar = switch_on(table, display=True)
    bar.flip.press(60, 400)  # carry on, to the result
    bar.chip.interrupt()
    assert (bar.chip.resets, bar.saved("crashes")) == (0, None)
    bar.chip.execute(FILL_THE_HEAP)
    print("free heap:", bar.chip.ask("gc.collect() or gc.mem_free()"))
    assert bar.chip.ask("(scene.state, scene.trouble)") == ("result", 0)
    assert bar.chip.flash_writes
    night = bar.saved("night")
    assert len(night["race"]["bets"]) == len(night["last_bets"]) == MOST_BETS

    bar.chip.execute(SAME_AGAIN + FILL_THE_HEAP)
    night = bar.saved("night")
    assert bar.chip.ask("(scene.state, scene.trouble)") == ("off", 0)
    assert (night["races"], night["started"], len(night["race"]["bets"])) == (2, 3, MOST_BETS)

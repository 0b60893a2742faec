"""Plays the desktop example with the mouse. Run it as `xvfb-run -a python3 tests/desktop/test_play.py ENGINE`."""

import random
import sys
import unittest
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parents[2] / "docs/examples/desktop"))

from engine import Engine, EngineError  # noqa: E402
from play import YOU, Window  # noqa: E402

PROGRAM = sys.argv.pop(1)


class Playing(unittest.TestCase):
    def open(self, fen=None, **options):
        self.engine = Engine(PROGRAM)
        self.addCleanup(self.engine.close)
        self.window = Window(self.engine, options, pause=0)
        self.addCleanup(self.window.destroy)
        errors = []
        self.window.report_callback_exception = lambda _, error, __: errors.append(error)
        self.addCleanup(lambda: self.assertEqual(errors, []))
        self.window.rng.seed(1)
        self.window.new_game()
        if fen:
            self.engine.tell(f"position fen {fen}")
            self.window.advance("")
        self.wait()

    def wait(self):
        self.window.update()
        while self.window.timer:
            self.window.update()

    def click(self, *spots):
        for spot in spots:
            x, y = self.window.board.points[spot]
            self.window.board.event_generate("<Button-1>", x=int(x), y=int(y))

    def buttons(self):
        return {button["text"]: button for button in self.window.buttons.winfo_children()}

    def press(self, text):
        self.buttons()[text].invoke()

    def said(self):
        return self.window.status["text"]

    def fen(self):
        return " ".join(self.engine.query("fen"))

    def test_every_move_of_a_whole_game_can_be_clicked(self):
        for options in [
            {"Game": "yote", "RemoveFromHand": "true", "Level": "1"},
            {"Game": "yote-phased", "Style": "tricky"},
            {"Game": "yut", "Style": "aggressive"},
            {"Game": "yut", "Players": "4", "Pieces": "2", "BackDo": "true", "Shortcuts": "optional"},
        ]:
            self.open(**options)
            rng = random.Random(2)
            while self.window.turn:
                if self.window.turn == [YOU, "throw"]:
                    self.press("Throw")
                else:
                    move = rng.choice(self.engine.query("moves"))
                    self.click(*self.window.spots(self.window.moves[move]))
                    if move in self.buttons():
                        self.press(move)
                    self.assertTrue(self.said().startswith(f"p1: {move}."), self.said())
                self.wait()
            self.assertRegex(self.said(), "You win|wins|Drawn")
            self.doCleanups()

    def test_one_click_places_and_undo_takes_back_the_reply_too(self):
        self.open()
        start = self.fen()
        self.click("c3")
        self.wait()
        self.assertIn("c3:p1", self.engine.query("board"))
        self.assertTrue(self.fen().endswith("w 11 11 0"))
        self.press("Undo")
        self.assertEqual(self.fen(), start)

    def test_undo_while_the_computer_waits_cancels_its_reply(self):
        self.open()
        self.click("c3")
        self.press("Undo")
        self.wait()
        self.assertEqual(self.fen(), "6/6/6/6/6 w 12 12 0")

    def test_a_hint_at_the_lowest_level_wins(self):
        self.open("6/6/2wb2/6/5b w 0 0", Level="1")
        self.press("Hint")
        self.assertEqual(self.said(), "Hint: c3e3xf1.")
        self.click("c3", "e3", "f1")
        self.assertEqual(self.said(), "p1: c3e3xf1. You win (captured).")

    def test_a_pass_and_two_ways_home_get_buttons(self):
        self.open("6/6/b5/b5/wbb3 w 0 0")
        self.assertIn("pass", self.buttons())
        self.doCleanups()
        self.open("0,0,0,28/0,0,0,0 1 gae,yut move", Game="yut")
        self.click("28", "home:p1")
        self.assertLessEqual({"gae@28", "yut@28"}, set(self.buttons()))

    def test_the_computer_resigns_a_lost_game_and_takes_a_draw_only_in_a_dead_one(self):
        self.open("5b/6/6/6/wwwwww b 0 0", Level="9")
        self.assertIn("resigns", self.said())
        self.press("New game")
        self.press("Offer a draw")
        self.assertEqual(self.said(), "The computer plays on.")
        self.engine.tell("position fen 5b/6/6/6/w5 w 0 0")
        self.press("Offer a draw")
        self.assertEqual(self.said(), "Drawn by agreement.")

    def test_a_bad_option_is_named(self):
        with self.assertRaisesRegex(EngineError, "unknown option 'Levle'"):
            self.open(Levle="3")


if __name__ == "__main__":
    unittest.main()

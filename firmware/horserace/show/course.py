"""Where the gate, the marks and the finish fall on a strip."""


class Course:
    """Marks are whole pixels, evenly spaced. The gate is mark 0, and the finish the last."""

    def __init__(self, pixels: int, track: int) -> None:
        self.pixels = pixels
        self.track = track
        self.step = max(1, (pixels - 3) // (track + 1))
        spare = pixels - 1 - self.step * (track + 1)
        self.gate = min(spare, max(self.step - 1, spare // 2))
        self.finish = self.pixel(track + 1)
        # A horse or a card ends on its mark, and leaves a gap before the mark behind.
        # However few the marks, the horses stay too small a part of the board to strobe.
        self.width = max(1, min(self.step * 2 // 3, pixels // 8))

    def pixel(self, mark: int) -> int:
        return self.gate + mark * self.step

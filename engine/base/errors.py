"""The two ways in which engine work stops early."""


class InputError(ValueError):
    """Input that Gecko cannot use, with a message fit to show to the user.

    `place` is where the fault is: an address such as `bet/call.equity`, a file, or a line in one.
    """

    def __init__(self, cause: str, place: str = "") -> None:
        super().__init__(f"{place}: {cause}" if place else cause)
        self.cause = cause
        self.place = place

    def within(self, place: str) -> "InputError":
        """The same fault, seen from whatever holds it."""
        return InputError(str(self), place)


class Cancelled(Exception):
    """The job's result is no longer wanted."""

"""The errors that users see, and the one that stops a job."""


class InputError(Exception):
    """Something the user can put right. The message is one sentence: cause, then remedy."""


class NotApplicable(InputError):
    """One analysis cannot run on this data set, though others may."""


class Cancelled(Exception):
    """Raised by a progress callback to stop the work that called it."""


class Choose(InputError):
    """The file can be read once the user picks one of `choices` for a read option."""

    def __init__(self, message: str, option: str, choices: dict[str, object]) -> None:
        super().__init__(message)
        self.option, self.choices = option, choices

"""What can go wrong with a file. Each message is for the person at the keyboard."""

from pathlib import Path

from tales_tui.core.text import one_line


def cause_of(error: OSError) -> str:
    return error.strerror or str(error)


class Unreadable(Exception):
    """A file can't be read. The message names it, the line or field, and the cause."""

    def __init__(self, path: Path | str, cause: str) -> None:
        self.cause = one_line(cause)
        super().__init__(f"{one_line(str(path))}: {self.cause}")


class SaveFailed(Exception):
    """Nothing was written, and the file is as it was."""

    def __init__(self, path: Path, cause: str) -> None:
        self.path = path
        self.cause = one_line(cause)
        super().__init__(f"Could not save {one_line(str(path))}: {self.cause}.")

    def mention(self, *news: str) -> None:
        """Add sentences to the message, for what else happened."""
        for sentence in news:
            added = one_line(sentence).removesuffix(".")
            self.cause = f"{self.cause}. {added}"
            self.args = (f"{self} {added}.",)


class ChangedOnDisk(SaveFailed):
    def __init__(self, path: Path) -> None:
        super().__init__(path, "something else has changed the file")


class AlreadyThere(SaveFailed):
    def __init__(self, path: Path) -> None:
        super().__init__(path, "it already exists")

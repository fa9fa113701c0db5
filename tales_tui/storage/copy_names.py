"""The names that sync tools give to their copy of a file that changed in two places."""

import re

# Not compiled here, as reading one sheet never needs it.
_CERTAIN = r"""(?ix) (.+?) (?:
        [ ]\([^()]* (?:conflicted[ ]copy|case[ ](?:conflict|clash)|sync[ ]conflict) .*\)
      | [ ]\([^()]* [ck]onfli[ckt] .* \d{4}-\d\d-\d\d .*\)    # the same, in other languages
      | \.sync-conflict-\d{8}-\d{6} .*                        # Syncthing
      | _conflict-\d{8}-\d{6}                                 # older Nextcloud and ownCloud
    )"""
# iCloud's "ione 2" and Google Drive's "ione (1)".
_NUMBERED = re.compile(r"(.+?)(?: \d{1,3}| ?\(\d{1,3}\))")
# OneDrive adds the computer's name. The names that we choose never have a capital.
_BEFORE_COMPUTER = re.compile(r"(?<=.)-(?=[^-]*[A-Z])")


def certain_original(stem: str) -> str | None:
    """The stem that this one was made from, if only a sync tool would have chosen it."""
    match = re.fullmatch(_CERTAIN, stem)
    return match[1] if match else None


def possible_originals(stem: str) -> list[str]:
    """The stems that this one may have been made from, though a person could have chosen it."""
    numbered = _NUMBERED.fullmatch(stem)
    stems = [stem[: hyphen.start()] for hyphen in _BEFORE_COMPUTER.finditer(stem)]
    return [*stems, numbered[1]] if numbered else stems

"""The GM's answer to a player, ready to post."""

from tales_tui.app.reviews import Review
from tales_tui.core.sheet import Row, Section, Sheet, details
from tales_tui.formats.export import FORMATS, ExportOptions, render
from tales_tui.games import game_of

REPLY_FORMATS = {name: f.title for name, f in FORMATS.items() if f.draw and f.is_text}


def _standing(review: Review) -> str:
    if review.status == "approved":
        return f"Approved on {review.record.on}" if review.record.on else "Approved"
    if review.doubts:
        return "Not approved yet: some of it could not be read"
    if review.problems_if_accepted:
        return "Not approved yet: it breaks a rule"
    return "Not approved yet" + (": it has claims that are not granted" if review.claims else "")


def reply(review: Review, message: str = "") -> Sheet:
    """Laid out as a sheet, so that each format draws and escapes it as it does those."""
    review = review.for_the_player()
    lists = {
        "To mend": () if review.doubts else review.problems,
        "Not granted": () if review.settled else review.claims,
        "Please confirm": review.doubts,
        "Changes": review.changes if review.record.approved else (),
    }
    sections = [Section("From the GM", "prose", (Row("", text=message),))] if message else []
    for title, lines in lists.items():
        sections.append(Section(title, "entries", tuple(Row("", line) for line in lines)))
    head = details(Status=_standing(review), Balance=review.balances)
    short = (f"{review.name}: {_standing(review)}", *filter(None, [" ".join(message.split())]))
    title = game_of(review.character).title
    return Sheet(f"Review of {review.name}", title, head, tuple(sections), short)


def written(reply: Sheet, format: str) -> str:
    return render([reply], format, ExportOptions()).content.decode()

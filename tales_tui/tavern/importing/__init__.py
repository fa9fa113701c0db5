"""A Tavern Tales character from a post."""

import re
from collections.abc import Sequence
from datetime import date
from functools import lru_cache

from tales_tui.core.findings import Claimed
from tales_tui.core.importer import Claim, Importer, Names, Report, letters, values
from tales_tui.core.library import Library
from tales_tui.core.text import fold
from tales_tui.core.typed import whole_number
from tales_tui.tavern.campaign import house_rules
from tales_tui.tavern.catalogue import Listing, catalogue
from tales_tui.tavern.importing import balances, marks, printed
from tales_tui.tavern.importing.owning import Owner
from tales_tui.tavern.minions import on_its_own, put_back, recruiting
from tales_tui.tavern.model import STATS, Hero, Minion, Stats
from tales_tui.tavern.rules import RULE_NAMES, STANDARD, Rules
from tales_tui.tavern.traits import CATEGORIES

_ROLE = "|".join(balances.ROLES.values())
_BANS = ("banned_themes", "banned_traits")


@lru_cache(maxsize=4)
def _names(listing: Listing) -> Names:
    return Names({name: trait.name for trait in listing for name in (trait.name, *trait.aliases)})


class TavernImporter(Importer[Hero]):
    stats = STATS
    facts = {
        key: key.replace("_", " ")
        for key in (
            "kind",
            "phase",
            "owner",
            "contract",
            "budget",
            "terms",
            "shares",
            "conditions",
            *_BANS,
        )
    }
    totals = {
        **{rule: fold(name) for rule, name in RULE_NAMES.items() if rule not in (*_BANS, "slots")},
        "xp": rf"(?:(?:{_ROLE}) )?(?:xp|exp|experience(?: points)?)(?: (?:{_ROLE}))*",
        "treasure": rf"(?:(?:{_ROLE}) )?treasure(?: (?:{_ROLE}))*",
        "slots_used": "(?:inventory |item )?slots(?: used)?",
        "bolsters": "bolsters?",
    }
    weighed_totals = ("xp", "treasure")
    categories = {
        "combat": "combat",
        "exploration": "explor(?:ation|e)",
        "interaction": "interact(?:ion)?|social",
        "general": "general",
    }
    item_kinds = {"body": "body traits|natural weapons"}
    details = {
        "slots": (
            r"(\d{1,3}|zero|one|two|three|four|five)[ -]?(?:item )?slots?|slots?:? ?(\d{1,3})|"
            r"two[- ]hand(?:ed|er)|2h|no slots?"
        ),
        "value": r"(?:value|worth):? (\d{1,7})(?: treasure)?",
        "price": (
            r"(?:costs?:? )?(\d{1,7}) ?(?:treasure(?: cost)?|tr?|cost|price)|(?:cost|"
            r"treasure)s?:? (\d{1,7})"
        ),
        "magic": "(?:unidentified )?magic(?:al)?",
        "style": "heavy|hvy|light|lt|enchanted|inspiring|brawn|finesse|mind|spirit",
    }
    printed_sections = printed.SECTIONS

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self.listed = listed = catalogue(library)
        self.traits, self.item_traits = _names(listed.traits), _names(listed.item_traits)
        self.summaries = {trait.name: trait.summary for trait in listed.traits}
        self.with_choice = frozenset(
            t.name for t in (*listed.traits, *listed.item_traits) if t.asks and not t.effects.attack
        )
        self.theme_of = {trait.name: letters(trait.theme) for trait in listed.traits}
        self.themes = frozenset(map(letters, listed.traits.themes)) - {*CATEGORIES}

    def printed(self, section: str, row: Claim) -> Claim | None:
        return printed.claim_of(section, row, self.listed)

    def build(self, sheets: Sequence[Sequence[Claim]], report: Report, today: date) -> Hero:
        claims, said = sheets[0], values(sheets[0])
        monster, folder = fold(said.get("kind", "")) == "monster", house_rules(self.library)
        ours = any(claim.kind == "name" and claim.exact for claim in claims)
        rules = _rules(STANDARD if ours else folder, said)
        if monster:
            report.claimed.append(Claimed("kind", "to be a monster, for which nothing has a price"))
            rules = folder.but(challenge_number=rules.challenge_number)
        else:
            for name, here, there in rules.differences(folder):
                report.claimed.append(
                    Claimed("rule", f"{name}: {here}, where this game has {there}")
                )
            rules = folder if self.library.campaign else rules
        hero = Hero(name=said["name"], kind="monster" if monster else "hero", rules=rules)
        hero = self._built(hero, claims, report, today)
        report.stated |= {"rules", "minions", "phase", "kind"} if ours else set()
        for own in sheets[1:]:
            hero = hero.but(minions=(*hero.minions, _minion(hero, values(own))))
            if not (minion := hero.minions[-1]).granted_by or minion.challenge_number:
                report.claimed.append(
                    Claimed("minion", f"the minion {minion.name}, as no trait grants it")
                )
            inner = Report(report.answers, questions=report.questions, left_over=report.left_over)
            sheet = self._built(on_its_own(hero, minion), own, inner, today)
            sheet = sheet.but(items=hero.items, play=hero.play) if minion.form else sheet
            hero = put_back(hero, len(hero.minions) - 1, sheet)
            report.findings += [f._replace(text=f"{sheet.name}: {f.text}") for f in inner.findings]
            report.claimed += [c._replace(text=f"{c.text} for {sheet.name}") for c in inner.claimed]
        return hero

    def _built(self, hero: Hero, claims: Sequence[Claim], report: Report, today: date) -> Hero:
        hero = (
            Owner(self, self.listed, report)
            .equipped(hero, claims)
            .but(
                stats=Stats(**{stat: int(n) for stat, n in values(claims, "stat").items()}),
                phase="play" if "play" in fold(values(claims).get("phase", "")) else "building",
            )
        )
        hero = marks.marked(hero, claims, report)
        return balances.settled(hero, claims, report, today, self.library)


def _rules(rules: Rules, said: dict[str, str]) -> Rules:
    changes: dict[str, object] = {}
    for rule in RULE_NAMES.keys() & said.keys():
        value = re.sub(r" \(standard .*\)$", "", said[rule])
        if rule in _BANS:
            changes[rule] = [] if fold(value) == "none" else value.split("; ")
        elif number := re.search(r"-?\d{1,7}(?!.*/)", value):
            changes[rule] = whole_number(number[0])
    if "boxes" in said:
        changes["challenge_number"] = said["boxes"].count("[")
    return rules.but(**changes)


def _minion(owner: Hero, said: dict[str, str]) -> Minion:
    fixed = re.search(r"\d{1,6}", said.get("budget", ""))
    share = int(fixed[0]) if fixed else "same" if "same" in said.get("budget", "") else "half"
    number = _rules(owner.rules, said).challenge_number
    form = "shares" in said
    grants = (
        t for t in recruiting(owner) if (t.effects.form, t.effects.minion or share) == (form, share)
    )
    return Minion(name=said["name"], contract=said.get("contract", ""), form=form).but(
        budget=share,
        granted_by=next((trait.name for trait in grants), ""),
        challenge_number=None if number == owner.rules.challenge_number else number,
    )

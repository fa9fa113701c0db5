"""A trait on the sheet: how it is named and described, and all that can be done with it."""

from functools import partial

from tales_tui.core.cells import Cell, Hint, Span, muted
from tales_tui.core.offers import Link, Menu, Offer, Offers, planning
from tales_tui.core.refs import Ref, refs
from tales_tui.core.text import listed
from tales_tui.core.views import Detail
from tales_tui.tavern.catalogue import Listing
from tales_tui.tavern.choices import answers_of, questions
from tales_tui.tavern.edits import traits as edits
from tales_tui.tavern.edits.rewriting import rewrite_trait
from tales_tui.tavern.effect_words import effects_in_words
from tales_tui.tavern.model import Hero, Holder
from tales_tui.tavern.offers import holder_args, priced
from tales_tui.tavern.traits import OwnedTrait, Trait
from tales_tui.tavern.updates import gained


def trait_refs(hero: Hero, holder: Holder) -> list[Ref]:
    return refs(trait.title for trait in hero.traits_on(holder))


def owned_name(trait: OwnedTrait, listing: Listing) -> list[Cell]:
    return [Span("", "caution", "differs"), trait.title] if listing.newer(trait) else [trait.title]


def trait_detail(trait: Trait, listing: Listing, hero: Hero | None = None) -> Detail:
    lines: list[Cell] = []
    if isinstance(trait, OwnedTrait) and listing.newer(trait):
        differs = "The catalogue's version differs. Press {choose} to compare."
        lines.append([Span("", "caution", "differs"), Hint(differs, "caution")])
    text: list[Cell] = [trait.summary or muted("No description.")]
    if effects := effects_in_words(trait, trait.choice if isinstance(trait, OwnedTrait) else ""):
        text += [Span(" ", "accent"), Span(", ".join(effects), "accent", "result")]
    answers = answers_of(hero, trait) if hero and isinstance(trait, OwnedTrait) else {}
    for question in trait.questions:
        answer = answers.get(question.name) or ("still to agree" if answers else "to choose")
        text.append(Span(f" · {question.name}: {answer}", "accent"))
    title = dict.fromkeys(filter(None, (trait.name, trait.theme, trait.category.title())))
    return Detail(" · ".join(title), [*lines, text])


def owned_offers(hero: Hero, holder: Holder, index: int, listing: Listing) -> Offers:
    which = {**holder_args(hero, holder), "trait": trait_refs(hero, holder)[index]}
    drop = Offer("drop" if holder == "self" else "drop-item-trait", which)
    offers: Offers = {"choose": partial(_menu, hero, holder, index, listing, drop), "remove": drop}
    if holder != "self":
        return offers
    upgrade, alike = Offer("upgrade", which), like(hero.traits[index])
    return {**offers, "more": upgrade, "like": alike, **plan_offer(hero, upgrade)}


def plan_offer(hero: Hero, offer: Offer) -> Offers:
    return {} if hero.kind == "monster" else {"plan": planning(offer)}


def like(trait: Trait) -> Link:
    query = {"like": trait, "search": "", "theme": "", "category": ""}
    return Link("unsearch", then=[Link("show", query, top=True), Link("list", 1)])


def _menu(hero: Hero, holder: Holder, index: int, listing: Listing, drop: Offer) -> Menu:
    trait, which = hero.traits_on(holder)[index], drop.args
    steps, intro = [], trait.summary
    if newer := listing.newer(trait):
        update = rewrite_trait(hero, index, newer, holder)
        intro = f"Yours: {trait.summary}\nCatalogue ({newer.category.title()}): {newer.summary}"
        label = "Update to the catalogue's version"
        if (more := gained(trait, newer)) and more.summary == newer.summary:
            keeps = [*effects_in_words(more), *(question.name for question in more.questions)]
            intro = f"{trait.summary}\nThe catalogue's version keeps: {', '.join(keeps)}."
        steps.append(priced(hero, update, "update-trait", label, **which))
    if holder == "self":
        upgrade = edits.upgrade_trait(hero, index, "")
        steps.append(priced(hero, upgrade, "upgrade", "Upgrade it", **which))
    if asked := questions(trait):
        names = listed(question.name.lower() for question in asked)
        steps.append(Offer("change-choice", which, f"Change its {names}"))
    steps.append(Offer("rewrite-trait", which, "Rewrite it"))
    steps.append(Offer("keep-in-pack", which, "Keep it in a pack"))
    steps.append(Offer("add-trait-tracker", which, "Give it a tracker"))
    if trait.effects.trackers:
        steps.append(Offer("remove-trait-tracker", which, "Remove one of its trackers"))
    if hero.phase == "building":
        dropped = edits.drop_trait(hero, index, holder)
        steps.append(priced(hero, dropped, drop.action, "Remove it", **which))
    else:
        steps.append(drop._replace(label="Retrain or lose it"))
    return Menu(trait.title, steps, intro)

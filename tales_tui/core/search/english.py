"""What the search knows of English besides stemming. The lists are model-written."""


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _groups(text: str) -> list[list[str]]:
    return [group.split() for group in text.split(",")]


FILLER = _set("""
    a about actually also am an and any are as at basically be because been being but by can
    character could did do does doing else even for from had has have having he her here hers hes
    him his how i id if im in into is it its ive just kinda let lets like lot lots maybe me
    my of on onto or our please really she shes should so some sort such than that thats the their
    theirs them then there these they theyre this those to too trait traits us very wanna want
    wanted wants was we were what when whenever where whether which while who whom whos whose will
    with would you your youre yours able
""")
"""Dropped, so that "talk to ghosts" and "talk with my ghost" are one phrase."""

VAGUE = _set("""
    not all along always anything around away back bad best bit come down every everyone
    everything get give go good guy keep kind little look love make man more much need off once one
    only other out over own past people person play put self somebody something still stuff take
    thing through try turn type up use way well woman
""")
"""Part of a phrase ("come back", "turn invisible"), but worth little alone."""

SAME = {
    word: group[0]
    for group in _groups("""
        not no never cant cannot dont doesnt wont without isnt nobody,
        self myself yourself himself herself itself themselves,
        somebody someone anyone anybody, everyone everybody, thing things, guy guys dude,
        get gets getting got, make makes making made, take takes taking took taken,
        go goes going went gone, give gives giving gave given, come comes coming came,
        use uses using, turn turns turning turned, keep keeps keeping kept, look looks looking,
        love loves, need needs, put puts, play plays playing, other others,
        talk speak speaks speaking spoke chat chats,
        friend ally allies teammate teammates buddy buddies pal pals comrade comrades,
        enemy foe foes opponent opponents baddie baddies,
        wolf wolves, werewolf werewolves, thief thieves, elf elves elven elvish,
        dwarf dwarves dwarven, knife knives, leaf leaves, foot feet, tooth teeth, mouse mice,
        child children, man men, woman women, fly flies flew flown, die dies died dying,
        lie lies lied lying, hide hid, steal stole stolen, freeze froze frozen, throw threw thrown,
        catch caught, fight fought, teach taught, build built, break broke, shoot shot,
        run ran, swim swam, sing sang, eat ate eaten, drink drank, grow grew grown, ride rode,
        know knew, bring brought, sell sold, buy bought, burn burnt, sleep slept asleep,
        armor armour armoured, defense defence, color colour colours, honor honour, gray grey,
        rumor rumour rumours, doctor dr doc, fairy faerie faery fairies
    """)
    for word in group[1:]
}
"""Irregular forms, other spellings and exact synonyms, each with the word that stands for it."""

_NEAR = _groups("""
    big huge giant large enormous massive gigantic, small tiny little miniature shrink,
    fast quick speedy swift speed rapid, strong strength mighty muscular muscle buff,
    smart clever intelligent genius brainy, scary frightening terrifying fear creepy spooky,
    sneak sneaky stealth stealthy, rich wealthy wealth money gold, heal cure healer,
    fix repair mend, build craft construct invent, kill slay murder, hurt harm injure wound,
    hit strike attack, protect defend guard shield, lie deceive bluff liar deception,
    persuade convince persuasion, beautiful pretty handsome gorgeous attractive,
    angry anger rage fury furious, ice icy frost cold freeze snow, fire fiery flame burn,
    ghost spirit phantom specter, animal beast creature critter, monster beast creature,
    king queen royal royalty prince princess emperor monarch, god goddess deity divine,
    wizard mage sorcerer spellcaster, jump leap, throw hurl toss, find locate detect,
    sick ill disease illness, tired exhausted fatigue, lucky luck fortune, dark darkness shadow,
    sea ocean, forest woods, rock stone, boat ship, dog hound, gun firearm pistol rifle,
    song sing singer music, steal rob theft, hide conceal hidden, flee escape, shout yell scream,
    funny joke comedy humor, evil wicked villain, old ancient elderly, kid child young,
    fly flight wings, teleport blink, die death dead, drunk alcohol booze beer ale,
    tough durable sturdy hardy, brave fearless courage, home house base, cook chef food
""")


def near(word: str) -> list[str]:
    """Words that often, but not always, mean the same."""
    forms = {word, word.removesuffix("s"), word.removesuffix("ing")}
    others = (other for group in _NEAR if not forms.isdisjoint(group) for other in group)
    return [other for other in dict.fromkeys(others) if other not in forms]


_ENDINGS = _set("er ers or ors ist ists y ish ly ness ful ic ian man men woman folk master like")


def roots(word: str) -> list[str]:
    """What a word may be made from, by endings that stemming leaves on: "climb" for "climber"."""
    bare = [word.removesuffix(end) for end in sorted(_ENDINGS) if word.endswith(end)]
    spelled = (
        form
        for root in bare
        if len(root) >= 4
        for form in (root[:-1] if root[-1] == root[-2] else root + "e", root)
    )
    return list(dict.fromkeys(spelled))

"""Names, quirks and gods, drawn so that they seldom repeat."""

from rules.engine import Play
from rules.library import table_uses
from rules.model.character import Character
from rules.model.soul import Soul
from rules.model.terms import Alignment

REMEMBERED = 240


def draw(play: Play, key: str) -> str:
    texts, drawn = table_uses.entries(play, key), play.campaign.drawn
    # Once a table is used up, its oldest quarter comes round again.
    recent = [text for text in drawn if text in texts][-(len(texts) * 3 // 4) :]
    fresh = [text for text in texts if text not in recent] or texts
    with play.behind_the_screen():
        text = play.at_random("name", fresh, play.table_for(key).name)
    play.forget_rolls()
    play.change(drawn=(*(each for each in drawn if each != text), text)[-REMEMBERED:])
    return text


def is_listed_god(play: Play, soul: Soul) -> bool:
    return soul.god in table_uses.entries(play, f"gods-{soul.began}")


def name(play: Play, calling: str) -> str:
    given = draw(play, f"names-{play.book.classes[calling].names}")
    taken = any(character.name == given for character in play.campaign.characters)
    return (f"{given} {draw(play, 'bynames')}" if taken else given)[:80]


def new_soul(play: Play, calling: str, alignment: Alignment, god: str = "") -> Soul:
    """A cleric starts out serving a god of their own alignment."""
    soul = Soul(alignment, alignment)
    if play.book.classes[calling].magic != "divine":
        return soul
    return soul.but(god=god or draw(play, f"gods-{alignment}"), faith=alignment)


def with_soul(play: Play, who: Character) -> Character:
    """A3: every PC has a score, and every cleric a god too, however they came to be one."""
    soul, divine = who.soul, play.calling(who).magic == "divine"
    if soul is None:
        wanted = divine or who.service is None
        return who.but(soul=new_soul(play, who.calling, "neutral")) if wanted else who
    if divine and soul.faith is None:
        devout = new_soul(play, who.calling, soul.professed, soul.god)
        return who.but(soul=soul.but(god=devout.god, faith=devout.faith))
    return who

"""Characters who already exist on paper, and are typed in."""

from rules import limits, words
from rules.characters import gear, names, scores
from rules.creatures import accounts, inventory, levels, retinue, slots
from rules.engine import Game, Play, action, figures
from rules.library import hoards
from rules.magic import first_spells
from rules.model.character import Character, Scores, Service
from rules.model.item import Item
from rules.model.money import Purse
from rules.model.record import Record
from rules.model.terms import Alignment


class Paper(Record, frozen=True):
    """What quick entry asks for."""

    name: str
    calling: str = ""  # the usual one, if it is not given
    level: int = 1
    scores: Scores | None = None
    hp: int | None = None  # the maximum; rolled if it is not given
    gear: tuple[str, ...] = ()  # keys of the price list; the first weapon is in hand
    player: str = ""
    alignment: Alignment = "neutral"
    employer: int | None = None
    spells: tuple[str, ...] = ()
    xp: int | None = None  # the least for the level, if it is not given
    coin: str = ""
    pack: tuple[Item, ...] = ()  # all else that is carried
    god: str = ""  # drawn by lot, if it is not given


def with_hit_points(game: Game, character: Character, most: int) -> Character:
    """A total from a paper sheet, spread over the levels so that one can be drained."""
    calling = game.calling(character)
    count = max(1, min(character.level, figures.LAST_HIT_DIE))
    fixed = max(0, character.level - figures.LAST_HIT_DIE) * calling.hp_after_ninth
    each, odd = divmod(most - fixed - count * figures.modifier(character, "CON"), count)
    rolls = tuple(max(1, min(calling.hit_die, each + (n < odd))) for n in range(count))
    return figures.with_max_hp(game, character.but(hp_rolls=rolls, hp=most), most)


def issue(play: Play, id: int, key: str) -> None:
    """Hand over one lot from the price list, with ammunition if it needs any."""
    item = play.book.equipment[key]
    inventory.add(play, id, item)
    shots = play.book.equipment.get(item.ammunition)
    if shots and not play.character(id).carried(shots.key):
        inventory.add(play, id, shots)


@action("enter character")
def enter(play: Play, paper: Paper) -> str:
    paper = paper.but(calling=paper.calling or play.usual_class)
    calling = play.book.classes[paper.calling]
    calling.check(paper.level)
    scores.check(*paper.scores or ())
    limits.hit_points(1 if paper.hp is None else paper.hp)
    limits.experience(paper.xp or 0)
    purse = Purse.parse(paper.coin.strip() or "0")
    new = Character(
        id=play.new_id(),
        name=words.name(paper.name),
        hp=1,
        calling=paper.calling,
        level=paper.level,
        scores=paper.scores,
        player=words.tidy(paper.player),
    )
    new = new.but(
        xp=(levels.needed_for(play, new, new.level) or 0) if paper.xp is None else paper.xp
    )
    for ability, least in calling.minimums:
        if figures.score(new, ability) < least:
            play.forbid("minimums", f"{calling.name}: {ability} must be {least} or more.")
    if paper.employer is None or calling.magic == "divine":
        new = new.but(
            soul=names.new_soul(play, paper.calling, paper.alignment, words.tidy(paper.god))
        )
    if paper.employer is not None:
        employer = play.character(paper.employer)
        retinue.check_employer(employer)
        service = Service(employer.id, figures.retainer_morale(employer))
        new = retinue.placed(play, new.but(service=service, present=employer.present))
    detail = ""
    if paper.hp is None:
        rolls, detail = levels.roll_hit_dice(play, new)
        new = new.but(hp_rolls=rolls)
        play.put(new.but(hp=figures.max_hp(play, new)))
    else:
        play.put(with_hit_points(play, new, paper.hp))
    accounts.earn(play, new.id, purse, "From the paper sheet")
    for key in paper.gear:
        _take_up(play, new.id, key)
    for item in paper.pack:
        _carry(play, new.id, hoards.finished(play, gear.checked(item)))
    _know(play, new.id, paper.spells)
    play.log("character", f"{new.name}, {figures.title(play, new).lower()}, joins.", detail, [new])
    return f"adding {new.name}"


def _take_up(play: Play, id: int, key: str) -> None:
    character, item = play.character(id), play.book.equipment[key]
    if reason := inventory.objection(play, character, item):
        play.forbid("barred item", reason, character)
    issue(play, id, key)
    character = play.character(id)
    if reason and not any(i.in_use and i.kind == item.kind for i in character.items):
        items = tuple(i.but(in_use=True) if i.key == key else i for i in character.items)
        play.put(character.but(items=items))


def _carry(play: Play, id: int, item: Item) -> None:
    """What is on a player's own sheet is known to them, and a ring or a cloak is worn."""
    inventory.add(play, id, item.but(known_as=""))
    new = play.character(id).items[-1]
    if "worn" in item.types and not inventory.objection(play, play.character(id), new):
        gear.use(id, new.id, True).run(play)


def _know(play: Play, id: int, spells: tuple[str, ...]) -> None:
    caster = play.character(id)
    if play.calling(caster).magic == "arcane":
        if spells:
            book = (slots.spell(play, caster, name).name for name in spells)
            play.put(caster.but(spell_book=tuple(dict.fromkeys(book))))
        elif caster.service:
            first_spells.grant_at_random(play, id)
    slots.fill(play, id)

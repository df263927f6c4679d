"""A3: deeds, judgements, and what the players are told of them."""

from rules import words
from rules.creatures.edits import LONGEST_NOTE
from rules.engine import Game, Play, action
from rules.model.character import Character
from rules.model.record import without
from rules.model.soul import LIMIT, Correction, Deed, Judgement, Soul, Standing
from rules.model.terms import Alignment
from rules.refusal import Refusal

STEPS = range(-3, 4)


def soul_of(game: Game, id: int) -> tuple[Character, Soul]:
    character = game.character(id)
    if character.soul is None:
        raise Refusal(f"{character.name} is a retainer, and has no alignment score.")
    return character, character.soul


def judged(game: Game) -> list[Character]:
    """Everyone in play who has a score."""
    return [character for character in game.roster if character.soul]


def played(game: Game, session: int) -> list[Character]:
    seen = held.players if (held := game.campaign.session(session)) else set()

    def took_part(character: Character, soul: Soul) -> bool:
        noted = soul.judgement(session) or any(deed.session == session for deed in soul.deeds)
        here = character.present and character.active and session == game.session.id
        return bool(here or noted or character.id in seen)

    return [c for c in game.campaign.characters if c.soul and c.on_roster and took_part(c, c.soul)]


def next_change(standing: Standing) -> str:
    if standing.alignment == "neutral":
        return f"{LIMIT - standing.score} up to good, {LIMIT + standing.score} down to evil"
    return f"{abs(standing.score)} {'down' if standing.alignment == 'good' else 'up'} to neutral"


def before(soul: Soul, session: int) -> Standing:
    """Where that session's judgement starts from."""
    earlier = tuple(each for each in soul.ledger if each.session < session)
    corrections = tuple(each for each in soul.corrections if each.session <= session)
    return soul.but(ledger=earlier, corrections=corrections).standing


def deeds_told(soul: Soul, session: int) -> str:
    return "; ".join(deed.text for deed in soul.deeds if deed.session == session)


def _with_deeds(soul: Soul, deeds: tuple[Deed, ...]) -> Soul:
    """A reason that was only the list of deeds follows the list."""
    new = soul.but(deeds=deeds)
    ledger = (
        each.but(reason=deeds_told(new, each.session))
        if each.reason == deeds_told(soul, each.session)
        else each
        for each in soul.ledger
    )
    return new.but(ledger=tuple(ledger))


def unrevealed(soul: Soul) -> bool:
    """A change that the DM has neither told the players of nor chosen to keep."""
    return soul.standing.alignment not in (soul.professed, soul.kept_quiet)


def _note(play: Play, who: int, text: str) -> Character:
    character, soul = soul_of(play, who)
    if not 0 < len(text := words.tidy(text)) <= LONGEST_NOTE:
        raise Refusal("Say in a line what was done.")
    deed = Deed(play.new_id(), play.session.id, text)
    return play.put(character.but(soul=_with_deeds(soul, (*soul.deeds, deed))))


@action("note deed")
def note_deed(play: Play, who: int | tuple[int, ...], text: str) -> str:
    """For one character, or for several who did it together."""
    doers = [_note(play, id, text) for id in ((who,) if isinstance(who, int) else who)]
    if not doers:
        raise Refusal("Say who did it.")
    names = words.listed(doer.name for doer in doers)
    play.log("alignment", f"{names}'s deed: {' '.join(text.split())}", "", doers, "secret")
    return "the secret note"


@action("strike deed")
def strike_deed(play: Play, who: int, deed: int) -> str:
    character, soul = soul_of(play, who)
    play.put(character.but(soul=_with_deeds(soul, without(soul.deeds, deed))))
    text = words.listed(each.text for each in soul.deeds if each.id == deed)
    play.log("alignment", f"{character.name}'s deed is struck out.", text, [character], "secret")
    return "striking the secret note"


def _moved(play: Play, character: Character, soul: Soul, news: str, reason: str) -> None:
    assert character.soul
    was, after = character.soul.standing, soul.standing
    if after.alignment != was.alignment:
        soul = soul.but(kept_quiet=None)
    play.put(character.but(soul=soul))
    turns = (
        f" {character.name} turns {after.alignment}." if after.alignment != was.alignment else ""
    )
    text = f"{character.name} {news}: the score is {words.signed(after.score)}.{turns}"
    play.log("alignment", text.replace(" +0", " 0"), reason, [character], "secret")


@action("judge")
def judge(play: Play, who: int, step: int, reason: str = "", session: int | None = None) -> str:
    """Judging a session again replaces its judgement. The reason defaults to its deeds."""
    character, soul = soul_of(play, who)
    session = session or play.session.id
    if step not in STEPS or not play.campaign.session(session):
        raise Refusal("A judgement is from −3 to +3, for a session that has been played.")
    reason = reason.strip() or deeds_told(soul, session)
    others = [judgement for judgement in soul.ledger if judgement.session != session]
    ledger = sorted([*others, Judgement(session, step, reason)], key=lambda each: each.session)
    news = f"is judged {words.signed(step)} for session {session}"
    _moved(play, character, soul.but(ledger=tuple(ledger)), news, reason)
    return "the judgement"


@action("set alignment")
def correct(play: Play, who: int, score: int, alignment: Alignment) -> str:
    """The DM's own figure. It takes the place of this session's judgement too."""
    character, soul = soul_of(play, who)
    if abs(score) > LIMIT:
        raise Refusal("The score is from −5 to +5.")
    standing, session = Standing(score, alignment).moved(0), play.session.id
    kept = [correction for correction in soul.corrections if correction.session != session]
    soul = soul.but(
        corrections=(*kept, Correction(session, score, standing.alignment)),
        ledger=tuple(judgement for judgement in soul.ledger if judgement.session != session),
    )
    _moved(play, character, soul, "is set by the DM", "")
    return "the secret correction"


@action("reveal alignment")
def reveal(play: Play, who: int) -> str:
    character, soul = soul_of(play, who)
    alignment = soul.standing.alignment
    play.put(character.but(soul=soul.but(professed=alignment, kept_quiet=None)))
    play.log("character", f"{character.name} is known to be {alignment}.", who=[character])
    return f"revealing {character.name}'s alignment"


@action("keep quiet")
def keep_quiet(play: Play, who: int) -> str:
    character, soul = soul_of(play, who)
    play.put(character.but(soul=soul.but(kept_quiet=soul.standing.alignment)))
    play.log("alignment", f"{character.name}'s change is not revealed.", "", [character], "secret")
    return "the secret decision"

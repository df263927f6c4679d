"""Noting a deed, from any tab."""

from rules.alignment import ledger
from ui.desk import Desk, by_id
from ui.forms import Ask, Form


def ask_deed(desk: Desk, who: int | None = None) -> None:
    game = desk.game
    souls = sorted(ledger.judged(game), key=lambda character: not character.present)
    if not souls:
        raise ValueError("There is nobody with an alignment to judge yet.")
    if desk.secrets_hidden:
        raise ValueError("Secrets are hidden. Press F9 to show them first.")

    def doer(text: str, chosen: int | None) -> int:
        """A deed that starts with a name is that character's."""
        first = text.casefold().replace(":", " ").replace("'s ", " ").split()[:1]
        named = [c.id for c in souls if c.name.casefold().split()[:1] == first]
        if chosen is None and len(named) != 1 and len(souls) > 1:
            raise ValueError("Start with the character's name, or choose who.")
        return chosen or (named or [souls[0].id])[0]

    desk.ask(
        Form(
            "Note a deed, for the end of the session.",
            "Note it",
            lambda text, chosen: ledger.note_deed(doer(text, chosen), text),
            Ask("Deed", hint=f"{souls[0].name} spared the prisoners", width=380),
            Ask("Who", who, {None: "As named", **by_id(souls)}),
            secret=True,
        )
    )

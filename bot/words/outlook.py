"""What resigning or ending a game would come to, in words, for the question that is asked first."""

from bot.table.results import Outcome, Placing, Result, result_of
from bot.table.state import Table
from bot.words import finale, names
from bot.words.language import Language


def _for_a_dropout(_: Language, after: Table, result: Result, own: Placing) -> list[str]:
    if own.outcome is Outcome.LOST:
        return [_("This counts as your loss, and it is rated.") if own.rated else _("This counts as your loss.")]
    sentences = [_("You would take place {place} of {sides}, with no win.", place=own.place, sides=result.sides)]
    if own.outlasted:
        below = finale.named(_, after, own.outlasted)
        sentences.append(_("You rank above those who dropped out first: {people}.", people=below))
    if after.open:
        sentences.append(_("Anyone who comes back would rank above you."))
    if own.rated:
        sentences.append(_("It is rated."))
    return sentences


def _for_oneself(_: Language, after: Table, result: Result, own: Placing | None) -> list[str]:
    if own is None:
        return []
    if own.player.dropped:
        return _for_a_dropout(_, after, result, own)
    if own.player.no_show and after.tournament_slot:
        return [_("You have not played yet, so it is not in your stats. But you take last place here, and no points.")]
    if own.player.no_show:
        return [_("You have not played yet, so it is not in your stats.")]
    return []


def of_ending(_: Language, after: Table, reader: int) -> str | None:
    """Say what it would mean for the reader, and for the others, if a table became `after`. A lobby has no result."""
    if after.game is None:
        return None
    result = result_of(after)
    sentences = _for_oneself(_, after, result, result.of(reader))
    if not after.open:
        losers = [each.player for each in result.dropouts if each.outcome is Outcome.LOST]
        if others := [player for player in losers if player.person != reader]:
            sentences.append(_("It counts as a loss for {people}.", people=finale.named(_, after, others)))
        if result.winners:
            winners = names.together(_, [names.played_by(_, after, colour) for colour in result.winners])
            sentences.append(_("The win goes to {players}.", players=winners))
        elif not result.dropouts:
            sentences.append(_("Nobody wins, and nobody takes a loss."))
        if after.tournament_slot and not result.winners and after.attended:
            sentences.append(_("In the tournament, those who stayed are placed by squares to go."))
    return " ".join(sentences)

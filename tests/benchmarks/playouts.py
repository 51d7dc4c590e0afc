"""Play positions out between experts, many games to each pass of the network."""

from engine.cards import FULL_DECK, Deck, shuffled
from engine.computer.evaluator import all_move_chances
from engine.game import with_card


def reshuffled(game, seed):
    """The same position and discards, with the unseen cards in a new order."""
    unseen = list(FULL_DECK)
    for card in (*game.deck.discards, *game.hand):
        unseen.remove(card)
    return game._replace(deck=Deck(seed, shuffled(unseen, seed, 0), game.deck.discards, 1))


def winners(games):
    games = list(games)
    while live := [n for n, game in enumerate(games) if game.winner is None]:
        drawn = {n: with_card(games[n]) for n in live}
        moves = {n: game.moves() for n, game in drawn.items()}
        choices = {n: (drawn[n].view(), moves[n]) for n in live if len(moves[n]) > 1}
        scores = (
            dict(zip(choices, all_move_chances(games[0].rules, [*choices.values()]), strict=True)) if choices else {}
        )
        for n, game in drawn.items():
            games[n] = game.play(moves[n][scores[n].index(max(scores[n])) if n in scores else 0])
    return [game.winner for game in games]


def wins(game, colour, count, seed=""):
    """Whether it won each play-out. Those of two positions share their shuffles, so their difference is less noisy."""
    return [
        winner in game.rules.side(colour) for winner in winners(reshuffled(game, f"{seed}/{n}") for n in range(count))
    ]

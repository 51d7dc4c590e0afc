"""A quick way to make the named tuples that every card needs several of."""

# `make(Move, (colour, card, …))` is `Move(colour, card, …)` at half the cost. It takes every field, in order.
make = tuple.__new__

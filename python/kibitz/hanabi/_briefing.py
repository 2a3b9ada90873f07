"""Hanabi as a language model is told it."""

RULES = """\
All seats are one team. You see every hand but your own, and may not talk. The team builds one \
stack for each suit, from rank 1 up to 5, and scores a point for each card on the stacks. A suit \
has three 1s, two each of 2, 3 and 4, and one 5; black and dark rainbow have one of each. Every \
colour hint touches rainbow cards.

A turn is one move:
- play SLOT: if the card is the next of its suit, it goes on the stack, and a 5 returns a hint \
token. Otherwise it is discarded and a fuse burns. Burning the last fuse ends the game.
- discard SLOT: returns a hint token. It is not allowed while all the tokens are there.
- hint +N COLOUR or hint +N RANK: spends a token to point out all such cards in the hand of the \
seat N places after yours.
Slot 0 holds your oldest card. After a play or a discard, the later cards move down and a new one \
is drawn into the last slot. Once the deck is empty, each seat has one more turn.

Suits are written r y g b p t (red, yellow, green, blue, purple, teal), k (black) and m (rainbow). \
What is known of a card is its possible suits and ranks: ry45 is a red or yellow 4 or 5."""

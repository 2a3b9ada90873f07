"""Breakthrough as a language model is told it."""

RULES = """\
The board has files a to h and ranks 1 to 8. White (seat 0) moves up from ranks 1 and 2, and Black \
(seat 1) moves down from ranks 7 and 8. A turn is one move, written as two squares, such as a2a3. \
A piece steps one rank forward: straight onto an empty square, or diagonally onto an empty square \
or onto an enemy piece, which it captures. You win by reaching the far rank or by capturing the \
last enemy piece. There are no draws."""

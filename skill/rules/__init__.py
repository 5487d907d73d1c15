"""The rule book, one chapter a module. The V, J and C numbers are those of the manual's pages for each box.

A rule is a function that changes the game held by a `Bank` and records events there, or raises `Refusal`.
No rule asks which edition it is: it reads the edition's options.
"""

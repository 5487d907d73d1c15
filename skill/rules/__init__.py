"""The rule book, one chapter a module. The V numbers are those of docs/rules.md.

A rule is a function that changes the game held by a `Bank` and records events there, or raises `Refusal`.
"""
